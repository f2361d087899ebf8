import pytest

from qwen_assistant.diagnosis import try_model
from qwen_assistant.models.backend import PromptTruncated
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from tests.support.projects import NEEDS_A_MODEL
from tests.support.providers import REPLY, Ollama, Provider, Vllm


def write(project, *messages):
    return project.models_by_job.model("summarizer", QuestionUsageTracker()).write(
        conversation(*messages), max_tokens=50
    )


@pytest.mark.parametrize(
    "messages",
    [
        ["word " * 9_000, "Revenue?"],
        ["word " * 4_090, "Revenue?"],
        ["word " * 4_050, "other " * 40, "Yes.", "Revenue?"],
        ["word " * 4_080, "Revenue?"],
    ],
    ids=["far beyond", "just beyond", "a short turn is lost", "the reply overflows"],
)
def test_not_a_word_of_a_reply_to_a_cut_prompt_is_shown(shop_on, messages):
    project, _ = shop_on(Ollama(context=4_096))
    with pytest.raises(PromptTruncated, match=r"only 4,096 tokens.*OLLAMA_CONTEXT_LENGTH=16000"):
        next(filter(None, write(project, *messages)))


@pytest.mark.parametrize("messages", [["word " * 4_000, "Revenue?"], ["word " * 3_000, "other " * 900, "Yes.", "Why?"]])
def test_a_prompt_that_just_fits_is_answered(shop_on, messages):
    assert list(write(shop_on(Ollama(context=4_096))[0], *messages))[-1] == REPLY


def test_behind_a_gateway_the_count_shows_a_cut(shop_on):
    project, _ = shop_on(Ollama(context=4_096, is_behind_a_gateway=True))
    with pytest.raises(PromptTruncated):
        list(write(project, "word " * 5_000, "Revenue?"))


def test_a_tokenizer_that_takes_digits_in_threes_is_not_taken_for_a_cut(shop_on):
    project, _ = shop_on(Provider(model="mine", prompt_tokens=lambda _: 4_096))
    assert list(write(project, "123456789 " * 1_000, "Revenue?"))[-1] == REPLY


def test_a_question_that_cannot_fit_fails_and_a_longer_context_needs_no_restart(shop_on):
    project, ask = shop_on(ollama := Ollama(context=512))
    answer = ask(NEEDS_A_MODEL)
    assert answer.status == "failed"
    assert "OLLAMA_CONTEXT_LENGTH" in answer.text
    assert not any("rows" in item for item in answer.to_dict()["evidence"])
    ollama.context = 32_768
    assert ask(NEEDS_A_MODEL).text.startswith(REPLY)
    assert project.models_by_job.backends[0].profile.context_tokens == 16_000


def test_a_prompt_is_made_again_to_fit_the_context_that_a_refusal_names(shop_on):
    project, ask = shop_on(Vllm(context=4_096))
    assert ask(NEEDS_A_MODEL).text.startswith(REPLY)
    assert project.models_by_job.backends[0].profile.context_tokens == 4_096


@pytest.mark.parametrize("is_behind_a_gateway", [False, True])
def test_doctor_names_a_short_context_and_its_remedy(shop_on, is_behind_a_gateway):
    project, _ = shop_on(Ollama(context=4_096, is_behind_a_gateway=is_behind_a_gateway))
    outcome = try_model(project, project.models_by_job, "picker")
    assert outcome.state == "limited"
    for words in (outcome.detail, outcome.in_plain_words("zh")):
        assert "4,096" in words
        assert "OLLAMA_CONTEXT_LENGTH=16000" in words
