import subprocess
import sys

from vtt.model import Placement, Spot


def test_a_changed_copy_is_as_if_it_had_been_made_so():
    first = Placement(id="kulu", span="a")
    copy = first.but(height=2).but(span="b")
    assert copy == Placement(id="kulu", span="b", height=2)
    assert copy.model_fields_set == {"id", "span", "height"} and first.model_fields_set == {"id", "span"}
    assert copy.spot == Spot(span="b", height=2)


def test_records_work_without_the_hook_and_the_api_leaves_it_to_others():
    script = """
import pydantic, vtt.api
from vtt.model.record import read_fields_directly
from vtt.storage.samples import sample
before = sample("ardor")
assert "__getattr__" in vars(pydantic.BaseModel)
read_fields_directly(), read_fields_directly()
assert "__getattr__" not in vars(pydantic.BaseModel) and not hasattr(before, "nothing")
assert sample("ardor") == before == before.model_validate_json(before.model_dump_json())
"""
    subprocess.run([sys.executable, "-c", script], check=True)
