This is no bot.
