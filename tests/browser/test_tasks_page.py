import re

from playwright.sync_api import expect
from support.pages import button, go_to, press, region


def write_calendar(*entries):
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Kreo tests//EN"]
    for title, start in entries:
        lines += [
            "BEGIN:VEVENT",
            f"UID:{title}",
            f"SUMMARY:{title}",
            f"DTSTART:{start}",
            "END:VEVENT",
        ]
    text = "\r\n".join([*lines, "END:VCALENDAR", ""])
    return {"name": "mine.ics", "mimeType": "text/calendar", "buffer": text.encode()}


def import_calendar(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Import")
    chooser.value.set_files(file)


def edit(page, title):
    page.get_by_role("button", name=re.compile(f"^{title}")).click()
    return page.get_by_role("dialog")


def test_a_task_is_previewed_added_edited_deleted_and_brought_back(page, kreo):
    go_to(page, "Tasks")
    box = page.get_by_label("Add a task")
    box.fill("Call the vet tomorrow at 3pm")
    expect(box).to_have_accessible_description(re.compile("Call the vet.*Tomorrow, 15:00"))
    assert kreo.call("GET", "/api/tasks") == []
    box.press("Enter")
    expect(region(page, "Tomorrow")).to_contain_text("Call the vet")
    expect(box).to_be_empty()

    editor = edit(page, "Call the vet")
    expect(editor.get_by_label("Time")).to_have_value("15:00")
    editor.get_by_label("Title").fill("Ring the vet")
    expect(editor.get_by_label("Date")).to_have_value("10/03/2027")
    editor.get_by_label("Date").fill("31/4/2027")
    press(editor, "Save")
    expect(editor.get_by_label("Date")).to_be_focused()
    editor.get_by_label("Date").fill("29/3/2027")
    editor.get_by_label("Status").select_option("In progress")
    press(editor, "Save")
    expect(region(page, "Later")).to_contain_text("Ring the vet")
    [task] = kreo.call("GET", "/api/tasks")
    assert (task["due_at"], task["status"]) == ("2027-03-29T15:00:00+01:00", "in_progress")

    press(page, "Delete Ring the vet")
    expect(page.get_by_text("Deleted “Ring the vet”")).to_be_visible()
    page.keyboard.press("Control+z")
    press(page, "Complete Ring the vet")
    expect(page.get_by_text("Nothing to do")).to_be_visible()
    page.get_by_label("Open or completed").select_option("Completed")
    expect(button(page, "Reopen Ring the vet")).to_be_visible()


def test_a_repeat_is_set_and_one_occurrence_skipped_and_another_moved(page, kreo):
    kreo.call(
        "POST", "/api/tasks", {"kind": "reminder", "title": "Gym", "due_at": "2027-03-11T18:00"}
    )
    go_to(page, "Tasks")
    editor = edit(page, "Gym")
    editor.get_by_label("Repeat").select_option("Weekly")
    press(editor, "Sat")
    editor.get_by_label("Ends").select_option("On a date")
    editor.get_by_label("Last day").fill("2027-03-20")
    press(editor, "Save")
    expect(editor).to_have_count(0)

    edit(page, "Gym").get_by_text("Skip or move one occurrence").click()
    press(editor, re.compile("Skip Thu,? 11 Mar"))
    expect(editor.get_by_role("listitem")).to_have_count(3)
    press(editor, re.compile("Move Sat,? 13 Mar"))
    editor.get_by_label("New time").fill("09:30")
    press(editor, "Move this one")
    expect(editor.get_by_role("listitem").first).to_contain_text("13 Mar, 09:30")
    press(editor, "Save")
    expect(editor).to_have_count(0)

    # A double click is one occurrence done, not two.
    button(page, "Complete Gym").dblclick(delay=150)
    expect(page.get_by_text(re.compile("Next: Thu,? 18 Mar"))).to_be_visible()
    [task] = kreo.call("GET", "/api/tasks")
    assert [at[5:16] for at in task["upcoming"]] == ["03-18T18:00", "03-20T18:00"]


def test_a_list_is_made_filled_renamed_and_deleted(page, kreo):
    go_to(page, "Tasks")
    press(page, "New list")
    page.keyboard.type("camping\n")
    page.get_by_placeholder("Add to camping").fill("tent pegs")
    page.keyboard.press("Enter")
    expect(button(page, "Complete tent pegs")).to_be_visible()
    press(page, "Rename this list")
    page.get_by_label("Name", exact=True).fill("hiking/kit")
    page.keyboard.press("Enter")
    expect(button(page, "hiking/kit 1")).to_have_attribute("aria-pressed", "true")
    press(page, "Delete this list")
    expect(page.get_by_text("Nothing to do")).to_be_visible()
    button(page, "Undo").last.click()
    expect(button(page, "hiking/kit 1")).to_be_visible()


def test_calendars_come_in_once_are_paged_and_searched_and_go_out(page, allowed_errors):
    allowed_errors.append("status of 422")
    go_to(page, "Tasks")
    calendar = write_calendar(
        *((f"Lesson {number}", "20270401T100000Z") for number in range(120)),
        ("Zoë’s recital", "20270501T180000Z"),
    )
    import_calendar(page, calendar | {"buffer": b"not a calendar"})
    expect(page.locator(".toast[data-failed]")).to_contain_text("calendar", ignore_case=True)
    import_calendar(page, calendar)
    expect(page.get_by_text("Imported: 121 added.")).to_be_visible()
    import_calendar(page, calendar)
    expect(page.get_by_text("Imported: 121 already here.")).to_be_visible()

    rows = region(page, "Later").get_by_role("listitem")
    expect(rows).to_have_count(100)
    button(page, "Show more").press("Enter")
    expect(rows).to_have_count(121)
    page.get_by_label("Search tasks").fill("recit")
    expect(rows).to_have_text([re.compile("Zoë’s recital.*1 May, 19:00")])

    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert "SUMMARY:Zoë’s recital" in download.value.path().read_text(encoding="utf-8")
