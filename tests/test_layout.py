"""The layout that import-linter does not check: no import cycles within a layer, and tests that mirror the package."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

TESTS = Path(__file__).parent
PACKAGE = TESTS.parent / "qwen_assistant"
# Three test what lies beside the package: benchmarks/, the manual with its notebooks, and run.py. The fourth is a group
# of project tests that share their fixtures.
NOT_MIRRORED = {"benchmarks", "docs", "launcher", "project/keeping_current"}


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("qwen_assistant", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def test_tests_and_the_package_have_the_same_folders():
    tested = {file.parent.relative_to(TESTS).as_posix() for file in TESTS.rglob("test_*.py")}
    packages = {file.parent.relative_to(PACKAGE).as_posix() for file in PACKAGE.rglob("__init__.py")}
    assert tested - packages == NOT_MIRRORED
    # Templates alone, which the tests of their users render.
    assert [name for name in packages if "/" not in name and not any((TESTS / name).rglob("test_*.py"))] == ["prompts"]
    # Without this file, pytest would put the folder on sys.path, and two tests of one name would clash.
    assert [name for name in tested if not (TESTS / name / "__init__.py").exists()] == []


def test_a_test_at_the_top_is_named_for_a_module_at_the_top():
    starts = tuple(f"test_{module.stem}" for module in PACKAGE.glob("*.py"))
    assert [file.name for file in TESTS.glob("test_*.py") if not file.name.startswith(starts)] == ["test_layout.py"]
