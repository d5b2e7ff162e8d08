import type { Day } from "../../format/calendar";
import { Field } from "../../ui/Fields";

interface When {
  day: Day;
  time: string;
}

interface Props {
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
}: Props) {
  return (
    <div className="row">
      <Field label={dayLabel}>
        <input
          type="date"
          required={required}
          min="1000-01-01"
          max="9999-12-31"
          value={day}
          onChange={(event) => onChange({ day: event.target.value, time })}
        />
      </Field>
      <Field label={timeLabel}>
        <input
          type="time"
          disabled={!day}
          value={time}
          onChange={(event) => onChange({ day, time: event.target.value })}
        />
      </Field>
    </div>
  );
}
