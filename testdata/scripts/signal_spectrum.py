"""Find the tones in a sampled signal."""
import array, cmath, math, struct

def fft(samples):
    if len(samples) == 1:
        return list(samples)
    even, odd = fft(samples[::2]), fft(samples[1::2])
    turned = [cmath.rect(1, -math.tau * k / len(samples)) * x for k, x in enumerate(odd)]
    return [a + b for a, b in zip(even, turned)] + [a - b for a, b in zip(even, turned)]

RATE = 256
sound = array.array("h", (round(9000 * math.sin(math.tau * 12 * i / RATE) + 2500 * math.cos(math.tau * 50 * i / RATE)) for i in range(RATE)))
data = struct.pack(f"<4sI{len(sound)}h", b"data", len(sound) * sound.itemsize, *sound)
samples = [value for (value,) in struct.iter_unpack("<h", memoryview(data)[8:])]
for hertz, z in enumerate(fft(samples)[: RATE // 2]):
    if (size := abs(z) * 2 / RATE) > 100:
        print(f"{hertz} Hz: {20 * math.log10(size / 32768):.2f} dB, {math.degrees(cmath.phase(z)):z.0f}°")
print(sound[:4], f"{math.sqrt(math.sumprod(samples, samples) / RATE):.3f}")
