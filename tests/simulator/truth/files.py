import os

import storage
from trying import attempt

print(storage.getmount("/").readonly)
attempt(os.mkdir, "first")
storage.remount("/", readonly=False)
attempt(storage.remount, "/nowhere")
attempt(os.mkdir, "logs")
attempt(os.mkdir, "logs")
attempt(os.mkdir, "no/such")
with open("logs/a.txt", "w") as file:
    print(file.write("héllo\r\n"), os.stat("logs/a.txt")[6])
    file.write("1 2\n")
    file.flush()
    print(os.stat("/logs/a.txt")[6])
    attempt(file.read)
attempt(file.write, "late")
with open("LOGS/A.TXT", "a") as file:
    file.write(b"end")
with open("logs/a.txt") as file:
    print(file.read(2), file.tell(), list(file))
    attempt(file.write, "x")
with open("logs/a.txt", "r+b") as file:
    file.seek(-3, 2)
    file.write("END")
    file.seek(0)
    print(file.readline(), file.read())
attempt(open, "logs/a.txt", "x")
attempt(open, "logs")
attempt(open, "missing")
attempt(open, "no/such", "w")
attempt(open, "12:30.csv", "w")
os.chdir("logs")
os.rename("a.txt", "b.txt")
print(os.getcwd(), os.listdir())
os.chdir("/")
attempt(os.rmdir, "logs")
attempt(os.remove, "logs")
attempt(os.rmdir, "logs/b.txt")
os.rename("logs", "old")
print(os.listdir("old"), hex(os.stat("old")[0]))
attempt(os.remove, "old/b.txt")
attempt(os.remove, "old/b.txt")
attempt(os.rmdir, "old")
attempt(os.listdir, "old")
storage.remount("/", readonly=True)
attempt(open, "again", "w")
