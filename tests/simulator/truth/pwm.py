from pwmio import PWMOut
from trying import OTHER_PIN, PIN, attempt

with PWMOut(PIN) as output:
    print(output.frequency, output.duty_cycle)
    attempt(PWMOut, PIN)
    attempt(setattr, output, "frequency", 440)
    for duty in 65_535, 65_536, -1, 0.5:
        attempt(setattr, output, "duty_cycle", duty)
    try:
        output.dutycycle = 1
    except AttributeError:
        print("misspelt")
attempt(getattr, output, "duty_cycle")
with PWMOut(PIN, duty_cycle=70_000, variable_frequency=True) as output:
    print(output.duty_cycle)
    for hz in 3, 50, 262, 440, 1000, 5000, 38_000, 5_000_000, 0, 440.0:
        attempt(setattr, output, "frequency", hz)
        print(output.frequency)
attempt(PWMOut, OTHER_PIN, frequency=0)
attempt(PWMOut, OTHER_PIN, duty_cycle=0.5)
