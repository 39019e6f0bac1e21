"""How well the galaxy models carry over to pictures from other telescopes.

    python benchmarks/galaxies.py           a synthetic survey, in six renderings and four framings
    python benchmarks/galaxies.py FOLDER    the pictures in FOLDER/elliptical and FOLDER/spiral

The survey is for validation, so it shares no code with the synthetic galaxies of training. It is
drawn in an astronomer's units, by Hubble type, with bars, dust, clumps, seeing and neighbours.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter

from dspnn.projects import classifier, galaxies

PIXELS = 128
Y, X = (np.mgrid[:PIXELS, :PIXELS] - (PIXELS - 1) / 2) / (PIXELS / 2)
RADII = np.geomspace(0.02, 40, 300)
FRAMES = (1, 1.5, 2.2, 3.2)  # a picture's side, in diameters of the isophote at 25 mag/arcsec²
GALAXIES = 300  # at each framing


def flux(magnitude):
    return 10 ** (-0.4 * (magnitude - 25))


def sersic(r, n):
    return np.exp(-(2 * n - 1 / 3) * (r ** (1 / n) - 1))


def plane(profile, frame, rng):
    """Coordinates that fit `frame` isophotal diameters, and a function for elliptical radii."""
    half = frame * RADII[np.argmax(profile < 1)]
    z = half * (X + 1j * Y - complex(*rng.normal(0, 0.02, 2))) * np.exp(1j * rng.uniform(0, np.pi))
    return z.real, z.imag, lambda q: np.sqrt(z.real**2 + (z.imag / q) ** 2 + (half / 180) ** 2)


def elliptical(frame, rng):
    n = np.clip(rng.lognormal(np.log(4), 0.3), 1.8, 8)
    level = flux(rng.normal(21.8 + 0.3 * (n - 4), 0.7))
    q = np.clip(rng.normal(0.77, 0.13), 0.4, 1)
    *_, radius = plane(level * sersic(RADII, n), frame, rng)
    q = np.clip(q + rng.normal(0, 0.05) * np.tanh(radius(q) - 1), 0.35, 1)
    return 2.4 * level * sersic(radius(q), n)  # old stars are brighter in green than in blue


def spiral(frame, rng):
    stage = rng.choice(np.arange(1, 8), p=[0.11, 0.12, 0.2, 0.19, 0.17, 0.13, 0.08])  # Sa to Sd
    share = min(0.65, 0.36 * 0.68 ** (stage - 1) * rng.lognormal(0, 0.55))
    n = np.clip((3 - 0.33 * stage) * rng.lognormal(0, 0.3), 0.7, 4.5)
    size = 0.24 * rng.lognormal(0, 0.35)  # of the bulge, in scale lengths of the disc
    facing, thickness = rng.random(), 0.24 - 0.02 * stage
    q = np.sqrt(facing**2 * (1 - thickness**2) + thickness**2)
    bulge_q = max(q, rng.uniform(0.5, 0.9))
    level = flux(min(22.8, rng.normal(20.8 + 0.09 * stage, 0.6))) * q**-0.55
    bend, slope = rng.uniform(1.5, 3.2), rng.choice([1, 0, -0.3], p=[0.5, 0.25, 0.25])

    def disc(r):
        return level * np.exp(-r - slope * np.maximum(r - bend, 0))

    def total(profile, q):
        return q * np.sum(profile * RADII**2)  # the radii are evenly spaced in their logarithm

    bulge = share / (1 - share) * total(disc(RADII), q) / total(sersic(RADII / size, n), bulge_q)
    x, y, radius = plane(disc(RADII) + bulge * sersic(RADII / size, n), frame, rng)
    r, angle = radius(q), np.arctan2(y / q, x)

    def wave(phase, least, most):
        return rng.uniform(least, most) * np.cos(phase + rng.uniform(0, 2 * np.pi))

    outer = 1 - np.exp(-((r / 0.7) ** 2))
    wound = rng.choice([2, 2, 2, 3, 4]) * (angle - np.log(r) / np.tan(np.radians(7 + 2.5 * stage)))
    pattern = 1 + outer * (wave(wound, 0.05, 0.25 + 0.06 * stage) + wave(angle, 0, 0.035 * stage))
    if rng.random() < 0.5:  # a bar
        pattern *= 1 + np.exp(-(((r - 0.7) / 0.5) ** 2)) * wave(2 * angle, 0.3, 0.8)
    clumps = gaussian_filter(rng.normal(size=r.shape), 1.5)
    pattern = np.maximum(pattern, 0.05) * np.exp(0.04 * stage * outer * clumps / clumps.std())
    light = disc(r) * pattern * 10 ** (0.34 - 0.02 * stage)
    light += 2.3 * bulge * sersic(radius(bulge_q) / size, n)
    if facing < 0.4:  # a lane of dust
        light *= 1 - rng.uniform(0, 0.7) * np.exp(-(((y - 0.6 * facing) / 0.12) ** 2))
    return light


def observe(label, frame, rng):
    light = (elliptical, spiral)[label](frame, rng)
    for _ in range(rng.poisson(2.5 * frame**2)):
        star = min(60 * (1 + rng.pareto(0.8)), 1e5) / frame**2
        light[tuple(rng.integers(PIXELS, size=2))] += star
    for _ in range(rng.poisson((0.3, 0.15)[label] * frame**2)):  # ellipticals live in crowds
        r = np.hypot(X - rng.uniform(-1, 1), (Y - rng.uniform(-1, 1)) / rng.uniform(0.4, 1))
        light += flux(rng.normal(20.5, 0.8)) * np.exp(-r * frame / rng.uniform(0.02, 0.07))
    seen = gaussian_filter(light, max(0.5, rng.uniform(0.5, 2.2) / frame))
    return seen + rng.normal(0, rng.uniform(0.3, 1), seen.shape)


def renderings(light, rng):
    """The ways in which surveys and amateurs publish."""

    def level(low, high):
        return flux(rng.uniform(low, high))

    def on_sky(tone, low, high):
        sky = rng.uniform(low, high)
        return sky + (1 - sky) * tone

    lit, knee = np.maximum(light + 0.5, 0), level(21.5, 23.5)
    tones = {
        "gamma, fixed white": (lit / level(17.5, 20)) ** (1 / 2.2),
        "gamma, own white": (lit / np.quantile(light, rng.uniform(0.99, 0.9995))) ** (1 / 2.2),
        "asinh": on_sky(np.arcsinh(light / knee) / np.arcsinh(level(16.5, 19) / knee), 0, 0.05),
        "linear, clipped": on_sky(light / np.quantile(light, rng.uniform(0.97, 0.997)), 0, 0.05),
        "photographic plate": on_sky(1 - np.exp(-light / level(20.3, 22)), 0.05, 0.25),
        "midtone stretch": on_sky(lit / (lit + level(19.5, 22.5)), 0, 0.12),
    }
    for name, tone in tones.items():
        yield name, np.clip(tone, 0, 1).reshape(64, 2, 64, 2).mean(axis=(1, 3), dtype=np.float32)


def survey():
    """Pairs of a picture and its label, under the name of each condition that they belong to."""
    rng = np.random.default_rng(2)
    conditions = {}
    for frame in FRAMES:
        for label in np.arange(GALAXIES) % 2:
            for name, image in renderings(observe(label, frame * rng.lognormal(0, 0.12), rng), rng):
                for condition in "all", name, f"{frame} diameters wide":
                    conditions.setdefault(condition, []).append((image, label))
    return conditions


def folder(path):
    examples = classifier.read_folder(galaxies.TASK, path, print)
    if examples.classes != ["elliptical", "spiral"]:
        sys.exit(f"{path} has the subfolders {examples.classes}; expected elliptical and spiral")
    return {"all": list(zip(examples.items, examples.labels, strict=True))}


def main():
    conditions = folder(Path(sys.argv[1])) if sys.argv[1:] else survey()
    real = galaxies.embedded()._replace(synthesise=None)
    whole = classifier.train(galaxies.AS_TAKEN, real)
    shipped = classifier.load(galaxies.TASK)
    means = np.array([np.mean(np.array(real.items)[real.labels == k]) for k in (0, 1)])
    judges = {
        "shipped": lambda image: shipped.probabilities(image).argmax(),
        "whole pictures": lambda image: whole.probabilities(image).argmax(),
        "brightness": lambda image: np.abs(means - image.mean()).argmin(),
    }
    print("Balanced accuracy (recall of ellipticals, of spirals)")
    print(f"{'':20}" + "".join(f"{name:>22}" for name in judges))
    for condition, pairs in sorted(conditions.items()):
        images, labels = zip(*pairs, strict=True)
        print(f"{condition:20}", end="")
        for judge in judges.values():
            found = classifier.recalls(np.array(labels), np.array(list(map(judge, images))))
            print(f"{found.mean():9.1%} ({found[0]:4.0%}, {found[1]:4.0%})", end="")
        print()


if __name__ == "__main__":
    main()
