"""The reports that go to files. Their text is escaped as it is for a terminal."""

import json
import re

from localjudge.notes import Line
from localjudge.reporting import by_solution, heading, seconds, totals
from localjudge.reporting.brief import ranking, smallest_failures
from localjudge.support.text import visible
from localjudge.verdicts import Result


def as_json(results: list[Result], notes: list[Line], fault: list[str]) -> str:
    if fault:
        return ""  # A list of no results could read as a pass.
    rows: dict[str, list[object]] = {"results": [], "skipped": []}
    for result in results:
        job = {
            "problem": result.problem or None,
            "case": visible(result.case.name),
            "solution": visible(result.solution),
        }
        if result.skipped:
            rows["skipped"].append(job)
        else:
            outcome = {"verdict": result.verdict, "seconds": round(result.seconds, 6)}
            rows["results"].append({**job, **outcome, "detail": "\n".join(result.detail)})
    rows["notes"] = [{**note._asdict(), "kind": note.kind.name.lower()} for note in notes]
    return json.dumps(rows, indent=2) + "\n"


def as_junit(results: list[Result], notes: list[Line], fault: list[str]) -> str:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring  # Slow to import.

    root = Element("testsuites", _counts(results))
    for label, own in by_solution(results).items():
        suite = SubElement(root, "testsuite", _counts(own), name=visible(label))
        suite.set("skipped", str(sum(result.skipped for result in own)))
        for result in own:
            case = SubElement(suite, "testcase", name=visible(result.case.name))
            case.attrib.update(classname=visible(label), time=f"{result.seconds:.3f}")
            if result.failed:
                failure = SubElement(case, "failure", type=result.verdict)
                failure.set("message", f"{result.verdict}: {result.detail[0]}")
                is_repeat = result.verdict == "CE" and result is not own[0]
                failure.text = "see the first case" if is_repeat else "\n".join(result.detail)
            elif result.skipped:
                SubElement(case, "skipped")
    if fault:
        root.attrib.update(tests="1", errors="1")
        suite = SubElement(root, "testsuite", root.attrib, name="judge", skipped="0")
        case = SubElement(suite, "testcase", name="run", classname="judge", time="0.000")
        SubElement(case, "error", type="fault", message=fault[0]).text = "\n".join(fault)
    if notes:  # The schema has no place for them outside a suite.
        SubElement(root[0], "system-out").text = "\n".join(note.text for note in notes)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def as_markdown(results: list[Result], notes: list[Line], fault: list[str]) -> str:
    if fault:
        return f"\n**Stopped** by a fault:\n\n{_fenced(fault)}\n"
    outcome = "Passed" if all(result.accepted for result in results) else "Failed"
    blocks = [f"**{outcome}:** {totals(results)}"]
    for result in smallest_failures(results):
        blocks.append(f"**{_literal(heading(result))}**")
        blocks.append(_fenced(result.detail))
    blocks.append(_table(ranking(results)))
    blocks.extend(_literal(note.text) for note in notes)
    blocks.append(totals(results))
    return "".join(f"\n{block}\n" for block in blocks)


def _table(cells: list[list[str]]) -> str:
    """The first row has the headings, and all columns but the first have figures."""
    headings, *rows = ([_literal(cell) for cell in row] for row in cells)
    alignments = [":--"] + ["--:"] * (len(headings) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, alignments, *rows])


def _fenced(lines: list[str]) -> str:
    text = "\n".join(lines)
    fence = "```" + max(re.findall("`*", text), key=len)  # Longer than any run in it.
    return f"{fence}text\n{text}\n{fence}"


def _literal(text: str) -> str:
    """With a character reference for whatever Markdown, HTML or GitHub could act on."""
    return re.sub(r"[\\`*_~|<>&\[\]$@#:]|(?<=www)\.", lambda mark: f"&#{ord(mark[0])};", text)


def _counts(results: list[Result]) -> dict[str, str]:
    return {
        "tests": str(len(results)),
        "failures": str(sum(result.failed for result in results)),
        "errors": "0",  # Only a fault is one.
        "time": f"{seconds(results):.3f}",
    }
