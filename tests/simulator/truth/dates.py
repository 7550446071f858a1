import time

import rtc
from trying import attempt

print(time.localtime()[:5])
print(time.localtime(1_700_000_000))
print(
    time.mktime((2024, 2, 29, 12, 30, 15, 0, 0, -1)), time.mktime((2024, 14, 32, 25, 0, 0, 0, 0, 0))
)
attempt(time.localtime, 0)
attempt(time.mktime, (1999, 1, 1, 0, 0, 0, 0, 0, 0))
attempt(time.mktime, (2024, 1, 1))
attempt(time.mktime, [2024, 1, 1, 0, 0, 0, 0, 0, 0])
attempt(time.struct_time, (2024, 1, 1))
attempt(time.sleep, -1)
attempt(time.sleep, "1")
clock = rtc.RTC()
clock.datetime = time.struct_time((2027, 12, 31, 23, 59, 59, 0, -1, -1))
time.sleep(1.5)
print(clock.datetime[:5], time.localtime().tm_wday, time.localtime().tm_yday, time.time() // 60)


class Fixed:
    datetime = time.struct_time((2030, 6, 15, 1, 2, 3, 0, 0, 0))


rtc.set_time_source(Fixed())
print(time.localtime(), time.time())
