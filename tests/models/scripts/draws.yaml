# Each draw's mean, from its formula. The half-normal's is sqrt(2 / pi); clipping would give half of that.
# expect exponential.mean near 2
# expect uniform.mean near 3
# expect triangular.mean near 3
# expect normal.mean near 5
# expect lognormal.mean near 4
# expect erlang.mean near 6
# expect gamma.mean near 1.5
# expect weibull.mean near 0.886227
# expect beta.mean near 0.25
# expect poisson.mean near 7
# expect bernoulli.mean near 0.6
# expect half_normal.mean near 0.797885
# expect choice.mean near 17.5
# expect changing_choice.mean near 17.5
# expect list.mean near 4
# expect file.mean near 4
# expect file.p50 = 2
# expect smooth.mean near 3.5
sluice: 1
variables: {three: 3}
elements:
  done: {type: sink}
actions:
  - at: 0
    do: |
      for i in range(1000) {
        record("exponential", exponential(2))
        record("uniform", uniform(2, 4))
        record("triangular", triangular(1, 2, 2 * three))
        record("normal", normal(sd = 1, mean = 5))
        record("lognormal", lognormal(4, 2))
        record("erlang", erlang(three, 6))
        record("gamma", gamma(0.5, 3))
        record("weibull", weibull(2, 1))
        record("beta", beta(1, 3))
        record("poisson", poisson(7))
        record("bernoulli", bernoulli(0.6))
        record("half_normal", normal(0, 1, min = 0))
        record("choice", choice([10, 99, 20], [1, 0, 3]))
        record("changing_choice", choice([10, 20], [1, three]))
        record("list", empirical([1, 2, 9]))
        record("file", empirical("observed.csv", "minutes"))
        record("smooth", empirical([9, 1, 2], smooth = true))
      }
