import base64
import json

import pytest

from fairladder_grader.console import run_console

COHORTS = {"pair": json.dumps({"group": ["A", "B"], "score": [0.5, 1 / 3]})}


def run(sandbox, code):
    return run_console(sandbox, code, COHORTS)


def test_the_last_expression_is_shown_after_the_output(sandbox):
    result = run(sandbox, "import sys\nprint('out')\nprint('err', file=sys.stderr)\n'a' + 'b'")
    assert (result.verdict, result.stdout, result.stderr, result.value) == ("ok", "out\n", "err\n", "'ab'")


@pytest.mark.parametrize("code", ["", "# a comment", "x = 1", "None", "import sys; sys.exit()"])
def test_code_with_nothing_to_show_is_ok(sandbox, code):
    result = run(sandbox, code)
    assert (result.verdict, result.value) == ("ok", None)


def test_a_dataframe_is_a_table(sandbox):
    table = run(sandbox, "cohorts['pair'].set_index('group')").table
    assert (table.index_name, table.index, table.columns) == ("group", ["A", "B"], ["score"])
    assert table.rows == [["0.5"], ["0.333333"]]


def test_a_large_dataframe_is_cut_and_says_so(sandbox):
    table = run(sandbox, "import numpy, pandas; pandas.DataFrame(numpy.zeros((5000, 90)))").table
    assert (len(table.rows), len(table.columns), table.total_rows, table.total_columns) == (100, 40, 5000, 90)


def test_figures_are_images_even_after_an_error(sandbox):
    result = run(sandbox, "cohorts['pair'].plot.bar()\nimport matplotlib.pyplot as plt\nplt.show()\n1 / 0")
    assert (result.verdict, result.error.line, result.stderr) == ("error", 4, "")
    assert base64.b64decode(result.figures[0]).startswith(b"\x89PNG")


def test_usage_reflects_the_work(sandbox):
    usage = run(sandbox, "import time\nblock = b'x' * 50 * 2**20\nwhile time.process_time() < 0.1: pass").usage
    assert 48 < usage.peak_mb < 60
    assert usage.wall_ms >= 80
    assert usage.cpu_ms >= 80


@pytest.mark.parametrize(
    "code",
    [
        "from sklearn.cluster import KMeans; KMeans(2).fit(X)",
        "from sklearn.ensemble import RandomForestClassifier as F; F(5, n_jobs=2).fit(X, y)",
        "from sklearn.ensemble import HistGradientBoostingClassifier as B; B(max_iter=3).fit(X, y)",
        "from sklearn import model_selection as m, neighbors as n\n"
        "m.cross_val_score(n.KNeighborsClassifier(), X, y, n_jobs=-1)",
        "from fairlearn.postprocessing import ThresholdOptimizer as T; from sklearn.svm import SVC\n"
        "T(estimator=SVC()).fit(X, y, sensitive_features=X[:, 1] > 0.5)",
        "from scipy import optimize, stats; stats.norm.ppf(0.975), optimize.linprog([1]).fun",
        "from sklearn.datasets import load_iris; load_iris(as_frame=True).frame.describe()",
        "import matplotlib.pyplot as plt; plt.style.use('ggplot'); plt.imshow(X); plt.title('$p^2$', weight='bold')",
    ],
)
def test_the_libraries_work_when_confined(sandbox, code):
    result = run(sandbox, f"import numpy\nX = numpy.random.rand(60, 2); y = numpy.arange(60) % 2\n{code}")
    assert (result.verdict, result.error, result.stderr) == ("ok", None, "")


def test_each_child_has_its_own_random_numbers(sandbox):
    for code in ("import numpy; numpy.random.rand()", "import pandas, random; random.random()"):
        assert run(sandbox, code).value != run(sandbox, code).value


def test_a_forged_figure_is_refused(sandbox):
    result = run(sandbox, 'import os; os.write(3, b\'{"figures": ["<script>"]}\\n\'); os._exit(0)')
    assert (result.verdict, result.figures) == ("error", [])


def test_a_forged_table_larger_than_any_real_one_is_not_read(sandbox):
    table = {"index_name": "", "columns": [], "index": [], "total_rows": 0, "total_columns": 0}
    forge = "import json, os\nos.write(3, json.dumps(dict(table=dict({}, rows=[[]] * {}))).encode() + b'\\n')\n"
    forge += "os.read(3, 1)"
    assert run_console(sandbox, forge.format(table, 100), {}).verdict == "ok"
    assert run_console(sandbox, forge.format(table, 100_000), {}).verdict == "error"


def test_the_largest_real_table_is_shown(sandbox):
    result = run_console(sandbox, "import pandas as pd; pd.DataFrame([['[,\"' * 50] * 50] * 200)", {})
    assert (len(result.table.rows), len(result.table.columns)) == (100, 40)
