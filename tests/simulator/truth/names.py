NAMES = """
analogio busio digitalio gc keypad math microcontroller micropython neopixel_write os pwmio
rainbowio random rtc storage supervisor sys time traceback displayio framebufferio watchdog
"""

for name in NAMES.split():
    try:
        print(name, *sorted(each for each in dir(__import__(name)) if each[0] != "_"))
    except ImportError as error:
        print(error)
