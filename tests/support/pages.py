"""What a user does on Kreo's pages."""


def say(page, text):
    box = page.get_by_label("Message", exact=True)
    box.fill(text)
    box.press("Enter")


def replies(page):
    return page.get_by_role("article", name="Kreo’s reply")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, name):
    button(within, name).click()


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def go_to(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
