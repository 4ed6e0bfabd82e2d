#!/usr/bin/env python3
"""Measures how well TALK is understood, beside espeak-ng's Japanese voice.

Both voices say each line of phrases.txt, from the same katakana and at their default settings.
openai/whisper-small writes down each phrase alone: in Japanese, greedily and with no prompt. What it
wrote is turned into kana as pronounced, and so is the phrase.

The summary, for each voice, is the share of kana heard rightly: one minus the sum of the edit
distances over the sum of the phrases' lengths. A phrase loses at most its own length.

The phrases are for measuring only: tune the voice on others. To run it:

    pip install faster-whisper fugashi unidic-lite rapidfuzz transformers torch
    ct2-transformers-converter --model openai/whisper-small --quantization int8 \\
        --copy_files tokenizer.json preprocessor_config.json --output_dir MODEL
    benches/speech/measure.py target/release/petit MODEL
"""
import argparse
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path

from faster_whisper import WhisperModel
from fugashi import Tagger
from rapidfuzz.distance import Levenshtein

ROWS = {
    "ア": "アカサタナハマヤラワガザダバパャァ",
    "イ": "イキシチニヒミリギジビピィ",
    "ウ": "ウクスツヌフムユルグズブプュゥ",
    "エ": "エケセテネヘメレゲゼデベペェ",
    "オ": "オコソトノホモヨロゴゾドボポョォ",
}
VOWELS = {kana: vowel for vowel, row in ROWS.items() for kana in row}
SAME_SOUND = str.maketrans("ヲヂヅ", "オジズ") | {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ"))}
TAGGER = Tagger()


def plain(kana: str) -> str:
    """Katakana alone, with one spelling for each sound: a long vowel is the vowel twice."""
    spelt = ""
    for letter in re.sub("[^ァ-ヶー]", "", kana.translate(SAME_SOUND).translate(SAME_SOUND)):
        before = VOWELS.get(spelt[-1:], "")
        lengthens = letter == "ー" or before + letter in ("オウ", "エイ")
        spelt += before if lengthens else letter
    return spelt


def pronounced(writing: str) -> str:
    words = TAGGER(unicodedata.normalize("NFKC", writing))
    return plain("".join(word.feature.pron or word.surface for word in words))


def say_with_petit(petit: Path, phrase: str, wav: Path) -> None:
    listing = wav.with_name("SAY.PRG")
    listing.write_text(f'TALK "{phrase}"\n@ON\nVSYNC 1:IF TALKCHK() GOTO @ON\nWAIT 12\n', encoding="utf-8")
    command = [str(petit), "run", str(listing), "--headless", "--model", "ja", "--audio", str(wav)]
    subprocess.run(command, check=True, capture_output=True)


def say_with_espeak(phrase: str, wav: Path) -> None:
    subprocess.run(["espeak-ng", "-v", "ja", "-w", str(wav), phrase], check=True)


def hear(model: WhisperModel, wav: Path) -> str:
    parts, _ = model.transcribe(
        str(wav), language="ja", beam_size=1, temperature=0, without_timestamps=True, max_new_tokens=96
    )
    return "".join(part.text for part in parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("petit", type=Path)
    parser.add_argument("model", help="the folder of the converted recogniser")
    arguments = parser.parse_args()
    model = WhisperModel(arguments.model, device="cpu", compute_type="int8", cpu_threads=1)
    phrases = Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines()
    voices: dict[str, Callable[[str, Path], None]] = {
        "petit": lambda phrase, wav: say_with_petit(arguments.petit.resolve(), phrase, wav),
        "espeak-ng": say_with_espeak,
    }
    total = sum(len(plain(phrase)) for phrase in phrases)
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder, "phrase.wav")
        for name, say in voices.items():
            losses: list[int] = []
            for phrase in phrases:
                say(phrase, wav)
                heard, meant = hear(model, wav), plain(phrase)
                losses.append(min(Levenshtein.distance(pronounced(heard), meant), len(meant)))
                print(f"{name}\t{losses[-1]}\t{phrase}\t{heard}", flush=True)
            share = 1 - sum(losses) / total
            print(f"{name}: {share:.1%} of {total} kana; {losses.count(0)} of {len(phrases)} phrases whole")


if __name__ == "__main__":
    main()
