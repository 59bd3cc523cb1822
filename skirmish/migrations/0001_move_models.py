from django.db import migrations

from core.move_models import MoveModels

CARDS = ["die", "faction", "weapon", "unit", "ownweapon", "armor", "powerarmor", "mod", "skirmishitem", "leadercard"]
WARBANDS = ["warband", "warbandunit", "tablegame"]


class Migration(migrations.Migration):
    dependencies = [("packs", "0001_move_models")]

    operations = [
        MoveModels("rules", CARDS),
        MoveModels("teambuilder", WARBANDS),
        *(migrations.AlterModelTable(name, None) for name in CARDS + WARBANDS),
    ]
