"""Headless Chromium and Firefox, behind the few actions that the tests need.

Playwright drives only its own build of Firefox, so the system's is driven through Marionette.
"""

import gc
import socket
from base64 import b64decode
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
HEIGHT = 720


@contextmanager
def chromium(path):
    from playwright.sync_api import sync_playwright  # here, so that the default run does not wait for it

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path, args=QUIET).new_page(offline=True)
        yield SimpleNamespace(
            open=page.goto,
            resize=lambda width: page.set_viewport_size({"width": width, "height": HEIGHT}),
            value=page.evaluate,
            click=lambda selector: page.locator(selector).first.click(),
            back=page.go_back,
            pdf=lambda: page.pdf(format="A4"),
        )


@contextmanager
def firefox(path):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with ExitStack() as stack:
        stack.callback(gc.collect)  # or its profile is removed, noisily, as Python shuts down
        driver = Marionette(bin=path, headless=True, port=port, gecko_log="-")
        stack.callback(setattr, driver, "instance", None)
        stack.callback(driver.cleanup)
        driver.start_session()

        def value(expression):
            return driver.execute_script(f"return {expression}", sandbox=None)

        def resize(width):  # a window is never narrower than 500 px
            driver.set_window_rect(width=width, height=HEIGHT + value("outerHeight - innerHeight"))

        yield SimpleNamespace(
            open=driver.navigate,
            resize=resize,
            value=value,
            click=lambda selector: driver.find_element("css selector", selector).click(),
            back=driver.go_back,
            pdf=lambda: b64decode(driver._send_message("WebDriver:Print", {}, key="value")),
        )
