import board
from analogio import AnalogIn, AnalogOut

able = []
for name in sorted(dir(board)):
    if name.lstrip("GP").isdigit():
        try:
            with AnalogIn(getattr(board, name)) as analog:
                able.append(name)
                volts = analog.reference_voltage
        except ValueError as error:
            refusal = error
print(able, round(10 * volts), refusal)
try:
    AnalogOut(getattr(board, able[0]))
except NotImplementedError as error:
    print(error)
try:
    print(analog.value)
except ValueError as error:
    print(error)
