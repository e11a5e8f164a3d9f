"""The slides extra, which shows a notebook's slides beside its running kernel."""

import pytest
from browser import slider
from lab_browser import open_lab
from on_screen import drag, need, recall_with_middle_at, wait_for

from lsq_helpers.explorers import explore_masking

MASKING = "notebooks/05_three_classes_and_masking.ipynb"
pytest.importorskip("jupyterlab_rise", reason="the slides extra is not installed")


@pytest.fixture
def lab():
    need()
    with open_lab() as lab:
        yield lab


def test_an_explorer_works_inside_a_slide(lab):
    lab.run(MASKING)
    lab.explorer("explore_masking()")
    lab.command("docmanager:save")
    lab.visit(f"rise/{MASKING}")
    lab.page.locator("section.present h1").wait_for()
    slide = lab.page.locator(".slides > section:has(.lsq-readout)")
    number = slide.evaluate("node => [...node.parentNode.children].indexOf(node)")
    lab.page.evaluate(f"location.hash = '#/{number}'")

    explorer, pixel = (
        slide.locator(".lsq-explorer"),
        explore_masking().model.scene.panels[0].to_pixels,
    )
    explorer.locator("canvas").hover()
    drag(explorer, pixel([5, 5]), pixel([8, 4]))
    wait_for(explorer, recall_with_middle_at((8, 4)))
    # Past the slider's upper end.
    slider(explorer, "Class 1 x₂").drag_to(slider(explorer, "Class 2 x₂"))
    wait_for(explorer, recall_with_middle_at((8, 12)))
    assert "present" in slide.get_attribute("class")
