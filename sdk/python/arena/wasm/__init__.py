"""What runs `bot.py` inside the sandbox. A native run uses none of it."""
