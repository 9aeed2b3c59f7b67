import gc
import os
import shutil
from pathlib import Path

import pytest

# Test processes already fill the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

MAC_CHROMIUM = Path("/Applications/Chromium.app/Contents/MacOS/Chromium")


def pytest_collection_finish():
    """As in a worker: the collector need not search the libraries again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Tests neither read nor fill the cache of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KMEANS_CLIPS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or MAC_CHROMIUM
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab with touch and no network. A script error in it fails the test."""
    context = browser.new_context(has_touch=True, offline=True)
    tab, errors = context.new_page(), []
    tab.on("pageerror", errors.append)
    yield tab
    context.close()
    assert errors == []


@pytest.fixture
def accessibility_faults():
    """A function that lists what axe finds wrong with a page."""
    from axe_playwright_python.sync_playwright import Axe

    def faults(page):
        violations = Axe().run(page).response["violations"]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in violations]

    return faults


@pytest.fixture(scope="session")
def pool():
    """Two workers, shared, so that tests need not wait for Manim to load each time."""
    from kmeans_clips.rendering.pool import WorkerPool

    with WorkerPool(2) as shared:
        yield shared
