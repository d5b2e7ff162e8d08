import { useCalendar } from "../../api/status";
import { addDays, type Day } from "../../format/calendar";
import { Field, Select } from "../../ui/Fields";
import { type Repeat, WEEKDAYS, weekdayOf, weekOfMonth } from "./repeat";
import { DayField } from "./WhenFields";

const FREQUENCY_NAMES = {
  none: "Doesn’t repeat",
  HOURLY: "Hourly",
  DAILY: "Daily",
  WEEKLY: "Weekly",
  MONTHLY: "Monthly",
  YEARLY: "Yearly",
  custom: "Custom rule",
};
const UNITS = {
  HOURLY: "hours",
  DAILY: "days",
  WEEKLY: "weeks",
  MONTHLY: "months",
  YEARLY: "years",
};
const END_NAMES = { never: "Never", until: "On a date", count: "After a number of times" };
const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const A_MONDAY = "2024-01-01";

interface Props {
  repeat: Repeat;
  first: Day;
  onChange(repeat: Repeat): void;
}

export function RepeatFields({ repeat, first, onChange }: Props) {
  const calendar = useCalendar();
  const { frequency } = repeat;
  const set = (change: Partial<Repeat>) => onChange({ ...repeat, ...change });
  const regular = frequency !== "none" && frequency !== "custom";
  const weekdays = repeat.weekdays.length > 0 ? repeat.weekdays : [weekdayOf(first)];
  const weekday = calendar.formatDay(first, { weekday: "long" });

  return (
    <>
      <div className="row">
        <Select
          label="Repeat"
          options={FREQUENCY_NAMES}
          value={frequency}
          onChange={(frequency) => set({ frequency })}
        />
        {regular && (
          <Count
            label={`Every how many ${UNITS[frequency]}`}
            value={repeat.interval}
            onChange={(interval) => set({ interval })}
          />
        )}
      </div>
      {frequency === "custom" && (
        <Field label="Rule (RFC 5545)">
          <input
            required
            spellCheck={false}
            placeholder="FREQ=DAILY;BYHOUR=8,20"
            value={repeat.custom}
            onChange={(event) => set({ custom: event.target.value })}
          />
        </Field>
      )}
      {frequency === "WEEKLY" && (
        <fieldset className="weekdays" aria-label="Days of the week">
          {WEEKDAYS.map((code, index) => (
            <button
              key={code}
              type="button"
              className="chip"
              aria-pressed={weekdays.includes(code)}
              onClick={() =>
                set({
                  weekdays: weekdays.includes(code)
                    ? weekdays.filter((d) => d !== code)
                    : [...weekdays, code],
                })
              }
            >
              {calendar.formatDay(addDays(A_MONDAY, index), { weekday: "short" })}
            </button>
          ))}
        </fieldset>
      )}
      {frequency === "MONTHLY" && (
        <Select
          label="On"
          options={{
            date: `Day ${Number(first.slice(8))} of the month`,
            weekday: `The ${ORDINALS[weekOfMonth(first) - 1]} ${weekday}`,
            lastWeekday: `The last ${weekday}`,
            lastDay: "The last day",
          }}
          value={repeat.monthly}
          onChange={(monthly) => set({ monthly })}
        />
      )}
      {regular && (
        <div className="row">
          <Select
            label="Ends"
            options={END_NAMES}
            value={repeat.end}
            onChange={(end) => set({ end })}
          />
          {repeat.end === "count" && (
            <Count label="Times in all" value={repeat.count} onChange={(count) => set({ count })} />
          )}
          {repeat.end === "until" && (
            <DayField
              required
              label="Last day"
              value={repeat.until}
              onChange={(until) => set({ until })}
            />
          )}
        </div>
      )}
    </>
  );
}

function Count(props: { label: string; value: number; onChange(value: number): void }) {
  return (
    <Field label={props.label}>
      <input
        type="number"
        required
        min={1}
        max={999}
        value={props.value || ""}
        onChange={(event) => props.onChange(Number(event.target.value))}
      />
    </Field>
  );
}
