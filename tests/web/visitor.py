"""Somebody at the page."""

from playwright.sync_api import expect

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 700}
MOST_TABS = 120


class Visitor:
    def __init__(self, page, folder):
        self.page, self.errors, self._folder = page, [], folder
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def puts_right(self, correction):
        self.button("Put it right").click()
        self.button(correction).click()

    def sees(self, text, where="body"):
        expect(self.page.locator(where).first).to_contain_text(text)

    def sees_pile(self, *cards):
        fan = self.page.locator(".fan .card:not(.none)")
        expect(fan).to_have_count(len(cards))
        for place, card in enumerate(cards):
            expect(fan.nth(place)).to_have_accessible_name(card)

    def sees_picture(self):
        expect(self.page.locator(".picture.showing")).to_be_visible()

    def drags(self, name, right):
        """The handle of that name, by that fraction of the picture's width."""
        self.sees_picture()  # until then a placeholder covers the handles, and the picture's shape is a guess
        handle = self.button(name)
        handle.hover()
        self.page.mouse.down()
        box, width = handle.bounding_box(), self.page.locator(".picture").bounding_box()["width"]
        self.page.mouse.move(box["x"] + box["width"] / 2 + width * right, box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.up()

    def presses(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def types(self, text):
        self.page.keyboard.type(text)
        self.presses("Enter")

    def tabs_to(self, control):
        expect(control).to_be_enabled()
        for _ in range(MOST_TABS):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.presses("Tab")
        raise AssertionError(f"the keyboard never reaches {control}")

    def looks_at(self, screen):
        """Nothing may stick out sideways. The screenshots stay in the test's folder: see pytest's --basetemp."""
        for device, size in (("phone", PHONE), ("laptop", LAPTOP)):
            self.page.set_viewport_size(size)
            whole = not self.page.locator("dialog[open]").count()
            self.page.screenshot(path=self._folder / f"{screen}-{device}.png", full_page=whole)
            for box in self.page.locator("html, dialog[open]").all():
                assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), f"{screen} is too wide on a {device}"
