"""The doctor command: prints each part's check."""

from argparse import Namespace
from contextlib import closing
from dataclasses import asdict

from qwen_assistant.cli.display import print_json, printable
from qwen_assistant.diagnosis import diagnose
from qwen_assistant.project.project import Project


def doctor(options: Namespace) -> int:
    findings = []
    with closing(Project(options.project, options.model, options.today, options.role)) as project:
        for finding in diagnose(project):
            findings.append(finding)
            if not options.json:
                print(printable(f"{finding.state:<8}{finding.part:<10} {finding.detail}"), flush=True)
    is_well = all(finding.state != "failed" for finding in findings)
    if options.json:
        print_json({"ok": is_well, "checks": [asdict(finding) for finding in findings]})
    return int(not is_well)
