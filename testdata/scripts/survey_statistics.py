"""Describe measurements, and fit a line to them."""
import bisect, random, statistics as st

random.seed("survey")
heights = [round(random.gauss(172, 8), 1) for _ in range(200)]
weights = [round(h * 0.9 - 85 + random.uniform(-6, 6), 1) for h in heights]
print(f"{st.mean(heights):.3f} {st.median(heights)} {st.stdev(heights):.4f} {st.mode(map(round, heights))}")
print([round(q, 2) for q in st.quantiles(heights, n=5)], round(st.correlation(heights, weights), 6))
print("w = {:.4f} h {:+.4f}".format(*st.linear_regression(heights, weights)))
model = st.NormalDist.from_samples(heights)
print(f"{1 - model.cdf(185):.2%} {model.inv_cdf(0.05):.2f}", "".join("SML"[bisect.bisect([168, 178], h)] for h in heights[:30]))
try:
    st.variance([1])
except st.StatisticsError as error:
    print(error)
