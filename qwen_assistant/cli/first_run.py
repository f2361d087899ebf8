"""Asks in a terminal which model to use, where none is chosen and the embedded one would have to be downloaded."""

import getpass
import locale
import sys
from argparse import Namespace
from collections.abc import Mapping
from contextlib import closing
from typing import TypeVar, get_args

from qwen_assistant.cli.display import printable
from qwen_assistant.errors import AssistantError, ModelError
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, language_of
from qwen_assistant.models.models_by_job import DASHSCOPE_MODEL
from qwen_assistant.models.settings import DASHSCOPE_HOSTS
from qwen_assistant.project.creation import create_empty_project
from qwen_assistant.project.project import Project
from qwen_assistant.project.region import region_for
from qwen_assistant.project.service_choices import ModelChoice, Provider
from qwen_assistant.project.service_saving import save_choice
from qwen_assistant.project.service_variables import OWN_PROJECT
from qwen_assistant.project.settings import SETTINGS_FILE
from qwen_assistant.service.trials import list_models, try_model_choice

T = TypeVar("T")


def offer_models(options: Namespace) -> None:
    """Saves the choice as the Settings page does. If none is made, this command runs with no model."""
    with closing(Project(options.project, None, options.today, options.role, waits_for_model_choice=True)) as project:
        if project.service_variables.configuration().awaits_model_choice:
            question = getattr(options, "question", "")
            is_chinese = (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese"))
            language = language_of(question) if question else "zh" if is_chinese else "en"
            if not _ModelSetupWizard(project, language).settle():
                options.model = "none"


class _ModelSetupWizard:
    """Asks which model to use, tests it and saves the choice. It writes to stderr, since stdout is for results."""

    def __init__(self, project: Project, language: Language) -> None:
        self._project = project
        self._language = language

    def settle(self) -> bool:
        """Asks until a choice is saved or skipped, and returns whether one was saved."""
        providers = {provider: self._say(f"first_run_{provider}") for provider in get_args(Provider)}
        while True:
            try:
                self._tell(self._say("first_run_title"))
                if (provider := self._pick(providers, "first_run_pick_or_skip")) is None:
                    return False
                if (choice := self._details(provider)) and self._is_accepted(choice):
                    self._save(choice)
                    return True
            except AssistantError as error:
                self._tell(error.in_plain_words(self._language) + "\n")
            except EOFError:
                self._tell("")
                return False

    def _details(self, provider: Provider) -> ModelChoice | None:
        """Asks for the provider's address, key and model. None if the user goes back."""
        if provider in ("local", "none"):
            return ModelChoice(provider)
        self._tell(self._say(f"web_about_provider_{provider}"))
        if provider == "dashscope":
            regions = {host: self._say(f"web_region_{region}") for region, host in DASHSCOPE_HOSTS.items()}
            host = self._pick(regions | {"": self._say("web_region_other")}, "web_dashscope_region")
            host = self._ask("web_address") if host == "" else host
            return ModelChoice(provider, DASHSCOPE_MODEL, host, self._ask_key("web_key")) if host else None
        if not (address := self._ask("first_run_address")):
            return None
        key = self._ask_key("web_key_if_any")
        try:
            address, names = list_models(self._project, ModelChoice(provider, "", address, key))
        except ModelError as error:
            self._tell(error.in_plain_words(self._language))
            names = []
        else:
            self._tell(self._say("web_models_found" if names else "web_no_models_found", count=len(names)))
        name = self._pick({n: n for n in names}, "web_model_name") if names else self._ask("first_run_name")
        return ModelChoice(provider, name, address, key) if name else None

    def _is_accepted(self, choice: ModelChoice) -> bool:
        if choice.slot is None:
            return True
        self._tell(self._say("web_testing"))
        try:
            self._tell(try_model_choice(self._project, choice).in_plain_words(self._language))
        except ModelError as error:
            self._tell(error.in_plain_words(self._language))
            return self._ask("first_run_save_anyway").lower() in ("y", "yes", "是")
        return True

    def _save(self, choice: ModelChoice) -> None:
        variables = self._project.service_variables
        # What is saved on a sample is kept in the owner's own project.
        if self._project.is_sample and not variables.file.with_name(SETTINGS_FILE).exists():
            create_empty_project(variables.file.parent, OWN_PROJECT, region_for())
        save_choice(variables, choice)
        self._tell(self._say("first_run_saved", file=variables.file) + "\n")

    def _pick(self, items: Mapping[T, str], prompt: str) -> T | None:
        """Shows a numbered menu, and returns the item chosen. None for a blank line."""
        numbered = {str(number): item for number, item in enumerate(items, 1)}
        for number, item in numbered.items():
            self._tell(f"  {number}. {items[item]}")
        while (typed := self._ask(prompt)) and typed not in numbered:
            self._tell(self._say("first_run_not_a_number", count=len(items)))
        return numbered.get(typed)

    def _ask(self, prompt: str) -> str:
        print(self._prompt(prompt), end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        return line.strip()

    def _ask_key(self, prompt: str) -> str:
        return getpass.getpass(self._prompt(prompt), sys.stderr)

    def _prompt(self, key: str) -> str:
        return self._say("first_run_prompt", what=self._say(key))

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._language, **values)

    def _tell(self, text: str) -> None:
        print(printable(text), file=sys.stderr, flush=True)
