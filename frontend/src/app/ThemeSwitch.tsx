import { Moon, Sun, SunMoon } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../ui/Button";
import { readPreference, savePreference } from "../ui/preferences";

const THEMES = {
  system: { icon: SunMoon, next: "light" },
  light: { icon: Sun, next: "dark" },
  dark: { icon: Moon, next: "system" },
} as const;

function savedTheme(): keyof typeof THEMES {
  const saved = readPreference("theme");
  return saved === "light" || saved === "dark" ? saved : "system";
}

export function applySavedTheme(): void {
  document.documentElement.dataset.theme = savedTheme();
}

export function ThemeSwitch() {
  const [theme, setTheme] = useState(savedTheme);
  const { icon, next } = THEMES[theme];
  function switchTheme() {
    savePreference("theme", next === "system" ? null : next);
    applySavedTheme();
    setTheme(next);
  }
  return (
    <IconButton icon={icon} label={`Theme: ${theme}. Switch to ${next}`} onClick={switchTheme} />
  );
}
