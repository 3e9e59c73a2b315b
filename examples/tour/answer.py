a = 2
print(a * 21)
