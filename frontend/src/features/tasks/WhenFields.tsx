import { CalendarDays } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useCalendar } from "../../api/status";
import type { Day } from "../../format/calendar";
import { dayNotation, type Notation, timeNotation } from "../../format/typedTimes";
import { IconButton } from "../../ui/Button";
import { Field } from "../../ui/Fields";

interface When {
  day: Day;
  time: string;
}

interface WhenProps {
  dayLabel: string;
  timeLabel: string;
  required?: boolean;
  when: When;
  onChange(when: When): void;
}

export function WhenFields({
  dayLabel,
  timeLabel,
  required,
  when: { day, time },
  onChange,
}: WhenProps) {
  const { locale } = useCalendar();
  const notation = useMemo(() => timeNotation(locale), [locale]);
  return (
    <div className="row">
      <DayField
        label={dayLabel}
        required={required}
        value={day}
        onChange={(day) => onChange({ day, time })}
      />
      <TypedField
        label={timeLabel}
        notation={notation}
        placeholder={day ? "All day" : "None"}
        disabled={!day}
        value={time}
        onChange={(time) => onChange({ day, time })}
      />
    </div>
  );
}

interface FieldProps {
  label: string;
  required?: boolean;
  value: string;
  onChange(value: string): void;
}

/** A browser's date input shows the browser's order of day and month, so it only lends its picker. */
export function DayField(props: FieldProps) {
  const { locale } = useCalendar();
  const notation = useMemo(() => dayNotation(locale), [locale]);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="day-field">
      <TypedField {...props} notation={notation} placeholder="None" />
      <input
        ref={picker}
        type="date"
        tabIndex={-1}
        aria-hidden="true"
        max="9999-12-31"
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
      />
      <IconButton
        icon={CalendarDays}
        label="Pick from a calendar"
        onClick={() => picker.current?.showPicker()}
      />
    </div>
  );
}

interface TypedProps extends FieldProps {
  notation: Notation;
  placeholder: string;
  disabled?: boolean;
}

function TypedField({ label, notation, value, onChange, ...rest }: TypedProps) {
  const input = useRef<HTMLInputElement>(null);
  // The words as typed, which stand only while the value is the one that they left.
  const [draft, setDraft] = useState<{ text: string; value: string } | null>(null);
  const text = draft?.value === value ? draft.text : value && notation.show(value);
  const read = (typed: string) => (typed.trim() ? notation.read(typed) : "");
  const unreadable = read(text) === null;
  useEffect(() => {
    input.current?.setCustomValidity(unreadable ? `Write it like ${notation.example}.` : "");
  }, [unreadable, notation]);

  return (
    <Field label={label}>
      <input
        ref={input}
        {...rest}
        value={text}
        onChange={({ target }) => {
          const next = read(target.value) ?? value;
          setDraft({ text: target.value, value: next });
          onChange(next);
        }}
        onBlur={() => unreadable || setDraft(null)}
      />
    </Field>
  );
}
