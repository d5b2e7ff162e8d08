# What must hold whatever the wording. playing.py gives the format.

- id: python-works-out-the-time-and-the-weekday
  turns:
    - say: in 25 minutes remind me to move the car
      added: [{title: move the car, exact: true, due: "2027-03-09T10:25"}]
      reply: ['Tuesday 9 March', '10:25']

- id: a-past-time-is-never-stored-silently
  turns:
    - {say: remind me on 3 May 2024 at 9am to move the car, asks: true, reply: [passed]}
    - {say: remind me at 9am today to move the car, asks: true, reply: [passed]}

- id: the-verb-wins-over-a-keyword
  turns:
    - {say: set a 20 minute timer, added: [{kind: timer}]}
    - {say: scrap the 20 minute timer, open: []}
    - {say: "don't remind me about the bins, I've done them", asks: false}

- id: a-deleted-snooze-never-fires
  given:
    - {kind: reminder, title: washing, due: "2027-03-09T10:05"}
    - {kind: reminder, title: vitamins, due: "2027-03-09T10:05", rrule: FREQ=DAILY}
  turns:
    - {at: "2027-03-09T10:06", say: snooze them all, open: [{title: washing}, {title: vitamins}], inbox: 0}
    - {say: delete the washing reminder, gone: [{title: washing}]}
    - {say: delete the vitamins reminder, open: []}
    - {at: "2027-03-09T10:30", inbox: 0}
    - {restart: true, at: "2027-03-10T10:30", inbox: 0}

- id: a-question-survives-a-restart
  turns:
    - {say: remind me on Friday to pay Dan, asks: true}
    - {restart: true, say: "2.30", added: [{title: pay Dan, due: "2027-03-12T14:30"}], asks: false}

- id: references-and-undo-survive-a-restart
  given:
    - {kind: reminder, title: dentist, due: "2027-03-09T11:00"}
    - {kind: reminder, title: parcel, due: "2027-03-09T15:00"}
  turns:
    - {say: what's on today}
    - {restart: true, say: move the second one to 4, added: [{title: parcel, due: "2027-03-09T16:00"}]}
    - {restart: true, say: delete it, gone: [{title: parcel}]}
    - {restart: true, say: undo, added: [{title: parcel, due: "2027-03-09T16:00"}]}

- id: a-confirmation-survives-a-restart
  given: [{kind: todo, title: buy ink}, {kind: todo, title: fix the gate}]
  turns:
    - {say: clear my to-do list, asks: true}
    - {restart: true, say: "yes", open: []}

- id: quiet-hours-are-mentioned-for-reminders-only
  settings: {quiet_hours: {start: "22:00", end: "07:00"}}
  turns:
    - {say: remind me at 11pm to lock up, added: [{title: lock up}], reply: [will be silent]}
    - {say: make it 9pm, added: [{title: lock up}], not_reply: [silent]}
    - {say: move it to 6am tomorrow, added: [{title: lock up}], reply: [will be silent]}
    - {say: wake me at 5.45 tomorrow, added: [{kind: alarm}], not_reply: [silent]}
    - {say: remind me at 8am and 11pm every day to take my pill, added: [{title: pill}], reply: [In your quiet hours it]}

- id: titles-are-shown-as-typed
  turns:
    - {say: remind me at 3 to rename my_file_*, added: [{kind: reminder}], not_reply: ['\\']}
