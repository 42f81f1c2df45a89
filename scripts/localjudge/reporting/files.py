"""The reports for machines. Their text is escaped as it is for a terminal."""

import json
from xml.etree import ElementTree

from localjudge.escaping import visible
from localjudge.verdicts import Result


def as_json(results: list[Result]) -> str:
    rows = [
        {
            "problem": result.problem or None,
            "case": visible(result.case.name),
            "solution": visible(result.solution),
            "verdict": result.verdict,
            "seconds": round(result.seconds, 6),
            "detail": "\n".join(result.detail),
        }
        for result in results
    ]
    return json.dumps({"results": rows}, indent=2) + "\n"


def as_junit(results: list[Result]) -> str:
    suites: dict[str, list[Result]] = {}
    for result in results:
        suites.setdefault(visible(result.solution), []).append(result)
    root = ElementTree.Element("testsuites", _totals(results))
    for name, members in suites.items():
        suite = ElementTree.SubElement(root, "testsuite", _totals(members), name=name)
        for result in members:
            case = ElementTree.SubElement(suite, "testcase", name=visible(result.case.name))
            case.attrib.update(classname=name, time=f"{result.seconds:.6f}")
            if not result.accepted:
                failure = ElementTree.SubElement(case, "failure", type=result.verdict)
                failure.set("message", f"{result.verdict}: {result.detail[0]}")
                failure.text = "\n".join(result.detail)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _totals(results: list[Result]) -> dict[str, str]:
    return {
        "tests": str(len(results)),
        "failures": str(sum(not result.accepted for result in results)),
        "time": f"{sum(result.seconds for result in results):.6f}",
    }
