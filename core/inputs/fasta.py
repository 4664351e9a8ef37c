"""Sequences in FASTA, or one bare sequence."""

import io
import re
from collections import Counter

from Bio.SeqIO.FastaIO import SimpleFastaParser

from core.inputs.files import MOST_ROWS, UserFile

MOST_IN_BROWSER, LONGEST_IN_BROWSER = 1000, 250_000
_SPACING = str.maketrans("", "", " \t\u00a00123456789-.*")


def read_transcripts(file: UserFile, most: int = MOST_ROWS, longest: int | None = None) -> dict[str, str]:
    """Each record's name and its bases, in upper case with T for U."""
    records = _records(file, most)
    for name, sequence in records.items():
        if longest and len(sequence) > longest:
            raise file.problem(
                f"has a record, '{name[:60]}', of over {longest:,} bases. Use the command line for it"
            )
        if not _is_nucleic(sequence):
            stray = re.search(r"[^A-Z]", sequence)
            what = f"holds '{stray[0]}'" if stray else "looks like a protein or plain text"
            raise file.problem(
                f"has a record, '{name[:60]}', that {what}. Give RNA or DNA, in A, C, G, T, U and N"
            )
        if not sequence.strip("N"):
            raise file.problem(f"has a record, '{name[:60]}', with only N. Remove it")
    return {name: sequence.replace("U", "T") for name, sequence in records.items()}


def read_proteins(file: UserFile) -> dict[str, str]:
    records = _records(file, MOST_ROWS)
    for name, sequence in records.items():
        if not (sequence.isascii() and sequence.isalpha()) or (len(sequence) >= 30 and _is_nucleic(sequence)):
            raise file.problem(f"has a record, '{name[:60]}', that is not a protein. Give amino acids")
    return records


def _is_nucleic(sequence: str) -> bool:
    plain = sum(map(sequence.count, "ACGTUN"))
    return plain >= 0.85 * len(sequence) and not re.search(r"[^ACGTUNRYSWKMBDHVX]", sequence)


def _records(file: UserFile, most: int) -> dict[str, str]:
    text = file.text()
    if text.count(">") > most and text.count("\n>") >= most + (not text.startswith(">")):
        raise file.problem(f"has over {most:,} sequences. Split it")
    text = re.sub(r"(?m)^[ \t]+|^[;#].*", "", text).lstrip()
    if text.startswith("@"):
        raise file.problem("looks like FASTQ. Give assembled transcripts as FASTA", 1)
    title, marker, rest = ("\n" + text).partition("\n>")
    if not marker:
        rest = "sequence\n" + text
    elif len(bases := "".join(title.split()).upper()) >= 20 and _is_nucleic(bases):
        raise file.problem("has a sequence before its first header. Give it a line that starts with >", 1)
    headers, sequences = zip(*SimpleFastaParser(io.StringIO(">" + rest)), strict=True)
    names = [header.split()[0] if header.strip() else f"sequence {n}" for n, header in enumerate(headers, 1)]
    if len(set(names)) < len(names):
        names = [" ".join(header.split()) or name for header, name in zip(headers, names, strict=True)]
    if (repeated := Counter(names).most_common(1)[0])[1] > 1:
        raise file.problem(f"has {repeated[1]} records headed '{repeated[0][:60]}'. Give each its own name")
    records = {
        name: sequence.translate(_SPACING).upper() for name, sequence in zip(names, sequences, strict=True)
    }
    for name in (name for name, sequence in records.items() if not sequence):
        raise file.problem(f"has a record, '{name[:60]}', with no sequence. Remove it")
    return records
