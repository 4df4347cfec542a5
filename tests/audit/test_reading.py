"""A log gives the clean file's numbers, or one line that says where it is unclear and what to do."""

import gzip
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from proofcheck.audit.log import LIMIT, Layout
from proofcheck.audit.reading import read_gradients, read_iterates
from proofcheck.errors import InputError

CLEAN = "0.5,-2\n-1.25,3e-2\n4,0.1\n"
NUMBERS = [["1/2", "-2"], ["-5/4", "3/100"], ["4", "1/10"]]
INDEXED = "1,0.5,-2\n2,-1.25,3e-2\n3,4,0.1\n"


def values(log):
    return [[str(x.exact) for x in log.row(k)] for k in range(len(log.floats))]


@pytest.fixture
def read(tmp_path):
    def read(text, **layout):
        (path := tmp_path / "log.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_gradients(path, Layout(**layout))

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("0.5", "1/2").replace("-", "−").strip(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", "\n,\n \n"),
        CLEAN.replace("\n", ",\n"),
        *(CLEAN.replace(",", mark) for mark in ("\t", "   ", " , ", ";", ",\t")),
        *(CLEAN.replace(",", mark).replace(".", ",") for mark in ";\t "),
        '"0,5","-2"\n"-1,25","3e-2"\n"4","0,1"\n',
        "g1,g2\n" + CLEAN,
        "g1,g2\n" + CLEAN.replace("\n4", "\ng1,g2\n4"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "Run 3, of 5 January\n\nw 1;w 2\n" + CLEAN.replace(",", ";"),
        "Gradients of run 3 of 5\n" + CLEAN.replace(",", " "),
        "# lr 0.1\n" + CLEAN + "# done\n",
        "Step,a,b\n" + INDEXED,
        ",0,1\n" + INDEXED,
        "a,b,time\n" + CLEAN.replace("\n", ",12:00\n"),
    ],
)
def test_the_same_numbers_however_they_were_saved(read, text):
    assert values(read(text)) == NUMBERS


@pytest.mark.parametrize(
    ("text", "message", "answer", "numbers"),
    [
        (INDEXED, "row 1, column 1: this column counts.*--columns 2-3 ", {"columns": "2-3"}, NUMBERS),
        (
            "7,0\n5,1\n9,2\n",
            "column 2: .*--columns 1-2",
            {"columns": "all"},
            [["7", "0"], ["5", "1"], ["9", "2"]],
        ),
        ("0,1\n" + CLEAN, "row 1: .*--skip-rows 1", {"skip_rows": 1}, NUMBERS),
        ("0,1\n" + CLEAN, "--skip-rows 0", {"skip_rows": 0}, [["0", "1"], *NUMBERS]),
        (
            "a,b,val_loss\n" + CLEAN.replace("\n", ",0.1\n"),
            "'val_loss'.*--columns 1-2 ",
            {"columns": "1-2"},
            NUMBERS,
        ),
        ("g0,g1,kl\n" + CLEAN.replace("\n", ",0.1\n"), "'kl'.*--columns 1-2 ", {"columns": "1-2"}, NUMBERS),
        (CLEAN.replace("\n", ",0.1\n"), "column 3: .* constant.*--columns 1-2 ", {"columns": "1-2"}, NUMBERS),
        ("0.5,-2,0.5\n-1.25,3e-2,-1.25\n4,0.1,4\n", "a copy of column 1", {"columns": "1-2"}, NUMBERS),
        (
            "2nd run\n" + CLEAN.replace(",", " "),
            "row 1, column 1: .*if it is a title",
            {"skip_rows": 1},
            NUMBERS,
        ),
        ("2027-01-02 run\n" + CLEAN, "if it is a title", {"skip_rows": 1}, NUMBERS),
        ("about 0.5\n2\n", "if it is a title", {"skip_rows": 1}, [["2"]]),
        ("0,5\n1,05\n", "row 2: 1,05 .*--decimal comma", {"decimal": "comma"}, [["1/2"], ["21/20"]]),
        ("2,25\n", "--decimal comma", {"decimal": "comma"}, [["9/4"]]),
        ("g\n2,5\n", "--decimal comma", {"decimal": "comma"}, [["5/2"]]),
        ("-0,5\n", "--decimal point", {"decimal": "point"}, [["0", "5"]]),
        ("1,500;2\n", "row 1, column 1: .*thousands", {"decimal": "comma"}, [["3/2", "2"]]),
        (CLEAN.replace("\n", ",ok\n"), "row 1, column 3: .*--columns", {"columns": "1,2"}, NUMBERS),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(read, text, message, answer, numbers):
    with pytest.raises(InputError, match=message):
        read(text)
    assert values(read(text, **answer)) == numbers


@pytest.mark.parametrize(
    "counter", [[0, 1], [100, 200, 300], [1, 2, 4, 8, 9, 11], [*range(6), *range(6)], ["1.0", "2.0", "3.0"]]
)
def test_a_counter_is_not_taken_for_a_gradient(read, counter):
    with pytest.raises(InputError, match="counts upwards"):
        read("".join(f"{t},0.5\n" for t in counter))


def test_leaving_out_a_counter_does_not_excuse_its_gaps(read):
    for header in "", "step,g\n":
        with pytest.raises(InputError, match="step 30 follows step 20|step 20 follows step 10"):
            read(header + "10,0.5\n20,1\n30,2\n", columns="2")


def test_dead_coordinates_raise_no_question(read):
    assert values(read("0,1.5,0\n0,2,0\n0,1,0\n"))[1] == ["0", "2", "0"]


def test_archives_give_the_same_numbers(tmp_path):
    (path := tmp_path / "log.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    assert values(read_gradients(path, Layout())) == NUMBERS
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InputError, match="ended before"):
        read_gradients(path, Layout())
    np.savez(path := tmp_path / "log.npz", g=[[0.5], [2]])
    assert values(read_gradients(path, Layout())) == [["1/2"], ["2"]]
    np.savez(path, g=[1], x=[2])
    with pytest.raises(InputError, match="holds the arrays g, x"):
        read_gradients(path, Layout())


@pytest.mark.parametrize(
    ("odd", "message"), [([0.1] * 3, "constant"), ([0.5, 2, 0.25], "copy"), ([1, 2, 3], "counts")]
)
def test_an_array_is_asked_about_too(tmp_path, odd, message):
    np.save(path := tmp_path / "log.npy", np.transpose([[0.5, 2, 0.25], odd, [0.3, 1, -1]]))
    with pytest.raises(InputError, match=f"column 2: .*{message}.*--columns 1,3 "):
        read_gradients(path, Layout())


def test_no_part_of_an_array_is_lost_in_silence(tmp_path):
    with (path := tmp_path / "log.npy").open("wb") as file:
        np.save(file, [1.0, 2])
        np.save(file, [3.0, 4])
    masked = np.ma.array([[1.0, 2], [3, 4]], mask=[[0, 0], [1, 0]])
    for source, message in (path, "more data after"), (masked, "masked"), ([*masked], "row 2: .*masked"):
        with pytest.raises(InputError, match=message):
            read_gradients(source, Layout())


def test_what_is_passed_over_or_assumed_is_noted(read):
    assert any("column 1 (Step) is left out" in note for note in read("Step,a,b\n" + INDEXED).notes)
    assert "two columns" in read("4,5\n1,2\n").notes[0]
    assert "counts upwards" in read_gradients([[1, 5], [2, 0], [3, 7]], Layout()).notes[0]
    assert "may be a header" in read("0\n0.5\n").notes[0]
    assert read(CLEAN).notes == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no numbers"),
        ("a,b\n\n", "no numbers"),
        ("nan,nan\n1,2\n", "row 1, column 1: nan is not a finite"),
        ("a,b\n\n1,2\n3,-Inf\n", "row 4, column 2: -Inf is not a finite"),
        ("#N/A\n1\n", "row 1, column 1"),
        ("1,2\n3\n", "row 2, column 2: this row has 1"),
        ("1,,2\n", "row 1, column 2: the entry is empty"),
        ("a,b\n1,\n", "row 2, column 2: the entry is empty"),
        ("1\n1e999999999\n", "row 2, column 1: .* exponent"),
        ("1\n" + "7" * 10**5, "row 2, column 1: .* at most"),
        ("1/0", "not a number"),
        ("1_000", "not a number"),
        ("2**3", "not a number"),
        ("0,5;1.500\n", "row 1, column 2: .*thousands"),
        (b"\xb5 1\n2", "UTF-8"),
        ("step,g\n0,1.5\n1,2\n3,1\n", "row 4, column 1: step 3 follows step 1"),
        ("g,train/global_step\n1.5,10\n2,20\n", "row 3, column 2: step 20 follows step 10"),
        ("g,Iter\n1.5,1\n2,2\n4,2\n", "row 4, column 2: step 2 follows step 2"),
        ("0.5,oops\n1,2\n", "row 1, column 2: (?!.*--skip-rows)"),
        ("0.5\n1,2\n", "row 1, column 1: .*both points and commas"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_text_is_refused_with_its_place(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_floats_are_read_at_their_binary_value_and_all_else_as_typed(tmp_path):
    np.save(path := tmp_path / "log.npy", np.array([0.1], np.float32))
    assert values(read_gradients(path, Layout())) == [["13421773/134217728"]]
    mixed = [[0.1, "0.1", Fraction(1, 3), Decimal("1e-2"), np.int64(2**60 + 1)]]
    assert values(read_gradients(mixed, Layout())) == [
        [str(Fraction(0.1)), "1/10", "1/3", "1/100", str(2**60 + 1)]
    ]


def test_the_largest_entry_is_found_among_those_that_floats_confuse():
    size = "1.00000000000000000001"
    assert read_gradients(["1", f"-{size}", "1"], Layout()).largest() == Fraction(size)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([[1, 2], [3, np.nan]]), "row 2, column 2: nan"),
        (np.zeros((2, 2, 2)), "reshape"),
        (np.zeros((0, 3)), "no numbers"),
        (np.array([1j]), "not real"),
        (np.array([Fraction(1)]), "pickles are never read"),
    ],
)
def test_bad_arrays_are_refused(tmp_path, array, message):
    np.save(path := tmp_path / "log.npy", array)
    with pytest.raises(InputError, match=message):
        read_gradients(path, Layout())


def test_a_log_past_the_limit_is_refused_before_its_numbers_are_read(read):
    with pytest.raises(InputError, match="past the limit of 10,000,000"):
        read_gradients(np.broadcast_to(np.nan, (LIMIT // 10 + 1, 10)), Layout())
    with pytest.raises(InputError, match="past the limit"):
        read("1," * 10**4 + "1\n" + "x\n" * 10**3)


def test_iterates_need_one_more_row_and_may_have_their_own_index():
    gradients = read_gradients([5, 7], Layout())
    with pytest.raises(InputError, match=re.escape("need 3 rows of 1: first x_1")):
        read_iterates([0, 1], Layout(), gradients)
    assert values(read_iterates([[1, 0], [2, 9], [3, 4]], Layout("2"), gradients)) == [["0"], ["9"], ["4"]]
