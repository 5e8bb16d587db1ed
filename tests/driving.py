"""Driving the real app."""

import asyncio

from quizapp.tui.app import QuizApp
from quizapp.tui.lines import Lines


class Driver:
    """A pilot that also reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def __getattr__(self, name):
        return getattr(self.pilot, name)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()
        await self.app.workers.wait_for_complete()
        await self.pilot.pause()

    async def type(self, text, *keys):
        await self.press(*text.replace("−", "-"), *keys)

    @property
    def visible(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def whole(self):
        """With what has scrolled out of view."""
        return "\n".join(lines.text for lines in self.app.screen.query(Lines))

    async def click_on(self, text):
        y, line = next((y, line) for y, line in enumerate(self.visible.split("\n")) if text in line)
        await self.pilot.click(offset=(line.index(text), y))
        await self.press()


def drive(screen, script, size=(80, 24)):
    async def session():
        async with QuizApp(screen).run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            await script(Driver(pilot))

    asyncio.run(session())
