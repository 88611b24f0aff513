"""The console follows the config file."""

from refconsole.host.config_file import load_settings
from refconsole.system.folders import config_file
from refconsole.system.settings import Settings
from support.console_driver import refereeing


async def test_a_remapped_key_works_and_is_shown():
    async with refereeing(
        "ogre-blank", "add hvy", "add hvy", settings=Settings(keys={"undo": "f9"})
    ) as console:
        await console.press("ctrl+z", "f9")
        assert console.game["step"] == 1
        assert "F9 undo" in console.text("keys")


async def test_a_chosen_theme_is_kept_beside_the_users_own_lines():
    config_file().write_text('# mine\ndice = "console"\n', encoding="utf-8")
    async with refereeing("ogre-blank") as console:
        await console.type("theme light\n")
        assert console.app.theme == "light"
    assert load_settings() == Settings(theme="light", dice="console")
    assert "# mine" in config_file().read_text(encoding="utf-8")
