"""What componentize-py needs to turn `bot.py` into `bot.wasm`. A native run uses none of it."""
