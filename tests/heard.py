"""A sink for notices that a test can read."""


class Heard(list):
    def __call__(self, notice):
        self.append(notice)

    @property
    def lines(self):
        return [notice.text for notice in self if notice.text]

    @property
    def text(self):
        return "\n".join(self.lines)
