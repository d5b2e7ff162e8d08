import asyncio

import pytest
from support.fake_llama_server import Answer
from support.kreo import until

from kreo.conversations.log import log_for
from kreo.domain.errors import NotFoundError
from kreo.speech.messages import Fault, Heard, Notice
from kreo.tasks.queries import list_tasks

OVER = {"began_over_kreo": True}
ONLY_OVER = OVER | {"outlasted_kreo": False}
STORY = Answer("Once upon a time, there was a fox. He was red and quick.", hold_after=9)
DELETE_ALL = "Delete all my reminders."


async def titles(talk):
    settings = talk.kreo.services.configuration.settings
    return [task.title for task in await talk.kreo.run(list_tasks, settings)]


async def start_with_reminders(talk):
    await talk.kreo.say("remind me tomorrow at 3pm to stretch")
    await talk.kreo.say("remind me tomorrow at 4pm to rest")
    await talk.voice.converse(talk.kreo.conversation_id)


async def start_story(talk, llama, story=STORY):
    llama.script(story)
    await talk.voice.converse()
    talk.speech.hear("Tell me a story.")
    await until(lambda: "fox" in talk.speech.said)
    talk.kreo.conversation_id = talk.voice.status.conversation_id


async def test_speech_joins_a_typed_conversation_and_is_marked(talk):
    await talk.kreo.say("remind me tomorrow at 3pm to stretch")
    await talk.voice.converse(talk.kreo.conversation_id)
    await talk.say("Move it to 4-30 p.m.")
    typed, _, spoken, _ = [event.body for event in await talk.kreo.events()]
    assert (typed.spoken, spoken.spoken, spoken.text) == (False, True, "Move it to 4:30 p.m.")
    assert "four thirty" in talk.speech.said
    assert talk.voice.status.state == "listening"


async def test_an_unknown_conversation_opens_no_microphone(talk):
    with pytest.raises(NotFoundError):
        await talk.voice.converse("nowhere")
    assert talk.speech.commands == []


async def test_off_the_record_is_kept(talk):
    await talk.voice.converse(off_the_record=True)
    await talk.say("What time is it?")
    assert log_for(talk.kreo.conversation_id).off_the_record


async def test_a_farewell_is_answered_and_ends_it(talk):
    await talk.voice.converse()
    await talk.say("Goodbye.")
    await talk.reach("idle")
    assert (talk.speech.said, talk.voice.status.microphone_open) == ("Bye for now.", False)


async def test_three_silent_turns_end_it(talk, monkeypatch):
    monkeypatch.setattr("kreo.voice.listening.SILENT_TURN_SECONDS", 0.01)
    await talk.voice.converse()
    await talk.reach("idle")
    assert talk.speech.count("listen") == 3
    assert (talk.speech.said, talk.voice.status.conversation_id) == ("", None)


async def test_a_silent_turn_does_not_cut_off_someone_who_has_begun(talk, monkeypatch):
    await talk.voice.converse()
    await talk.say("What time is it?")
    monkeypatch.setattr("kreo.voice.listening.SILENT_TURN_SECONDS", 0.01)
    talk.speech.is_slow = True
    await talk.say("What day is it?")
    talk.speech.report(Notice(type="talking"))
    talk.speech.finish()
    await asyncio.sleep(0.2)
    talk.speech.report(Heard(text="What's 2 plus 2?"))
    await until(lambda: "four" in talk.speech.said)


async def test_it_speaks_while_the_model_is_still_writing(talk, llama):
    await start_story(talk, llama)
    assert "quick" not in talk.speech.said
    llama.release()
    await talk.reach("listening")
    assert talk.speech.said == STORY.text


async def test_a_models_false_claim_is_never_said(talk, llama):
    llama.script(Answer("I've set a reminder for you. Enjoy it.", delay_s=0.02))
    await talk.voice.converse()
    await talk.say("Tell me a story.")
    assert "set a reminder" not in talk.speech.said
    assert talk.speech.said.startswith("Nothing was set")


async def test_talking_over_the_model_stops_it_and_is_answered(talk, llama):
    await start_story(talk, llama)
    await talk.say("What's 2 plus 2?", **OVER)
    await until(lambda: llama.hang_ups == 1)
    assert await talk.messages() == ["Tell me a story.", "What's 2 plus 2?"]
    assert talk.speech.count("hush") == 1


@pytest.mark.parametrize("words", ["Stop.", "Okay, stop talking please!", "Thanks."])
async def test_a_word_or_two_over_kreo_only_silences_it(talk, llama, words):
    await start_story(talk, llama)
    talk.speech.hear(words, **ONLY_OVER)
    await talk.reach("listening")
    assert (await talk.messages(), talk.speech.count("hush")) == (["Tell me a story."], 1)


async def test_stopping_the_reply_in_a_client_silences_it(talk, llama):
    await start_story(talk, llama)
    talk.kreo.services.runs.stop(talk.kreo.conversation_id)
    await talk.reach("listening")
    assert talk.speech.count("hush") == 1


@pytest.mark.parametrize(
    ("words", "details"), [("Yes.", ONLY_OVER), ("Yeah.", ONLY_OVER), ("", ONLY_OVER), ("", {})]
)
async def test_a_scrap_of_echo_or_a_noise_agrees_to_nothing(talk, words, details):
    await start_with_reminders(talk)
    talk.speech.is_slow = True
    await talk.say(DELETE_ALL)
    resumed = talk.speech.count("resume")
    talk.speech.hear(words, **details)
    await until(lambda: talk.speech.count("resume") > resumed)
    assert (len(await titles(talk)), talk.speech.count("hush")) == (2, 0)
    talk.speech.finish()
    await talk.reach("listening")
    await talk.say("Yes.")
    assert await titles(talk) == []


async def test_a_yes_before_the_question_has_been_heard_agrees_to_nothing(talk):
    await start_with_reminders(talk)
    talk.speech.hear(DELETE_ALL)
    await talk.say("Yes.")
    assert (len(await titles(talk)), (await talk.messages())[-1]) == (2, DELETE_ALL)


async def test_words_said_after_a_long_pause_still_finish_the_request(talk):
    await talk.voice.converse()
    talk.speech.hear("Set an alarm.")
    await talk.say("Tomorrow at 7 a.m.")
    assert await titles(talk) == ["Alarm"]


async def test_hearing_itself_twice_makes_kreo_listen_only_between_replies(talk):
    await talk.voice.converse()
    talk.speech.is_slow = True
    await talk.say("Remind me in 10 minutes to set a timer for 5 minutes.")
    talk.speech.hear("Set a timer for 5 minutes.", **OVER)
    talk.speech.hear("Reminder set.", **OVER)
    await until(lambda: talk.speech.hearing == "nothing")
    talk.speech.finish()
    await until(lambda: talk.speech.hearing == "speech")
    assert len(await talk.messages()) == len(await titles(talk)) == 1


@pytest.mark.parametrize("cause", ["no library", "the setting"])
async def test_without_echo_cancelling_it_listens_only_between_replies(talk, cause):
    talk.speech.cancels_echo = cause != "no library"
    talk.change(voice__talk_over=cause != "the setting")
    await talk.voice.converse()
    talk.speech.is_slow = True
    await talk.say("What time is it?")
    assert talk.speech.hearing == "nothing"
    talk.speech.finish()
    await until(lambda: talk.speech.hearing == "speech")


async def test_losing_the_speaker_in_mid_reply_loses_no_text(talk, llama):
    await start_story(talk, llama)
    talk.speech.report(Fault(problem="The speaker has gone.", of_device=True))
    await talk.reach("idle")
    assert talk.voice.status.problem == "The speaker has gone."
    llama.release()
    await talk.kreo.say("what time is it")
    assert STORY.text in [event.body.text for event in await talk.kreo.events()]
