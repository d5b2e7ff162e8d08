import { SettingRow } from "../settings/SettingRow";
import { toEntry, toValue } from "../settings/settingForm";
import { useChangeSetting, useSettings } from "../settings/settingQueries";

interface Props {
  name: string;
  help?: string;
  /** The choices, as pairs of a value and its label, given the value in force. */
  options?(current: string): [string, string][];
}

/** One setting of the voice section, saved as soon as it is changed. */
export function VoiceSetting({ name, help, options }: Props) {
  const key = `voice.${name}`;
  const setting = useSettings().data?.find((one) => one.key === key);
  const change = useChangeSetting();
  if (!setting) return null;
  const value = change.isPending ? change.variables[key] : setting.value;
  const entry = toEntry({ kind: setting.kind, value });
  return (
    <SettingRow
      setting={{ ...setting, help: help ?? setting.help }}
      entry={entry}
      options={options?.(String(entry))}
      problem={undefined}
      onChange={(chosen) => change.mutate({ [key]: toValue(setting, chosen) })}
    />
  );
}
