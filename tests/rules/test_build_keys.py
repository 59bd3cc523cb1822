"""A build as one short text."""

from rules.build_keys import read_key, write_key
from rules.engine.terms import MAX_SKILLS


def test_a_key_reads_back_with_whatever_follows_it():
    key = write_key("ada", "", "bold", {"hp": 1, "speed": 30}, ["jab", "mend"])
    assert key == "ada~~bold~1.0.0.0.0.30~jab.mend"
    hero, item, trait, points, skills, suffix = read_key(f"{key}~A~b")
    assert (hero, item, trait, points["speed"], skills, suffix) == ("ada", "", "bold", "30", ["jab", "mend"], "A~b")


def test_surplus_skills_are_one_piece_since_checking_them_costs_their_square():
    assert len(read_key("ada~~~~" + "jab." * 1000).skills) == MAX_SKILLS + 1
