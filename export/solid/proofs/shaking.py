"""Shaking one rigid part on another, in all six degrees of freedom at once, to find a cheat.

1. Put the moving part at one of the places where it may be.
2. Press it with a random force and torque. It slides along whatever it touches, a small step at a
   time, as it would in a hand. Now and then the push changes.
3. Follow one point of it, such as a nub, and ask whether that went where it must not.
4. Begin many shakes from the rarest attitudes so far. A cheat lies beyond the usual play, and
   this works towards it as a solver does who feels something give.

The search knows nothing of mazes or catches, so it can't overlook a motion for want of having
thought of it. But it samples: it shows that a cheat is hard to find, and not that there is none.

Contacts are probes of each part in the skin of the other. All the edges of the moving part are
probes. Those of the fixed part are many, so it begins with only its top rim, and any other is added
once a shake has gone through it.
"""

import math
import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.kernel import helper, kernel
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.proofs.skin import Skin, depth_at, edge_points, skin_of

# In mm.
STEP = 0.2
GIVE = 0.05  # by which parts may press into each other, as they are rounded and a little soft
_TOO_DEEP = 0.15  # a step that ends so is taken back
_PASSED_THROUGH = 0.25  # more than an edge can sink between two probes
_PROBES_APART = 0.45
_LIFTED_OFF = 3.0  # which is past any catch
_ON_A_RIM_APART = 1.2
_SHIFTS_APART = 0.4  # between attitudes that count as different
_TILTS_APART = 0.8  # at the end of the lever

_STEPS = 96  # in a shake
NEVER = _STEPS
_STEPS_OF_A_PUSH = 24
_SHAKES_AT_ONCE = 64
_SHARES = 8  # of those, for threads
_SHAKES_OF_A_CATCH = 192
_FRESH_AT_ONCE = 28  # of those, which begin at a place that was given
_SWEEPS = 6  # over the contacts, to find the step that none resists
_MOST_CONTACTS = 4096
_LEARNT_AT_ONCE = 6  # probes, from one seeming cheat


class Verdicts(NamedTuple):
    """For each shake, the first step at which it has done something, or else NEVER."""

    cheated: Ints
    finished: Ints  # in the right way, so that what follows is of no account


# It is given the tracks of the points that are followed, as (shakes, steps, points, 3).
Judge = Callable[[Floats], Verdicts]


_Past = tuple[Floats, ...]  # runs of poses, which lead from a start to where a shake begins


class Body(NamedTuple):
    """A part, and those of its faces that can meet the other part."""

    mesh: Mesh
    is_facing: Flags


class Shaken(NamedTuple):
    """What came of a search."""

    poses: int  # that were tried
    cheat: Floats | None  # (steps, 3, 4): the poses of the moving part that lead to one

    def in_words(self, part: str, never: str) -> str:
        return (
            f"In {self.poses:,} steps of {STEP:g} mm, with random shifts, turns and tilts "
            f"together, {part} {never}. The parts were taken as rigid."
        )


class _Pair(NamedTuple):
    """The two parts, each in its own coordinates."""

    fixed: Skin
    moving: Skin
    moving_probes: Floats
    fixed_probes: Floats
    pivot: Floats  # of the moving part, about which it turns
    lever: float  # a turn of one radian counts as a shift of so many mm


def shaken(
    fixed: Body, moving: Body, starts: Floats, points: Floats, judge: Judge, shakes: int
) -> Shaken:
    """Shake a part so many times, from each (3, 4) pose in turn, and follow some (k, 3) points."""
    probes = edge_points(*moving, _PROBES_APART)
    pivot = probes.mean(axis=0)
    lever = math.sqrt(((probes - pivot) ** 2).sum(axis=1).mean())
    all_fixed_probes = edge_points(*fixed, _PROBES_APART / 2)
    sparse = edge_points(*fixed, _ON_A_RIM_APART)
    rim = sparse[sparse[:, 2] > sparse[:, 2].max() - _ON_A_RIM_APART / 2]
    with ThreadPoolExecutor() as threads:
        skins = [threads.submit(skin_of, *body) for body in (fixed, moving)]
    pair = _Pair(skins[0].result(), skins[1].result(), probes, rim, pivot, lever)

    rng = np.random.default_rng(0)
    attitudes = _Attitudes(pivot, lever)
    begun = 0
    for done in range(0, shakes, _SHAKES_AT_ONCE):
        pasts = attitudes.rarest(_SHAKES_AT_ONCE - _FRESH_AT_ONCE, rng)
        while len(pasts) < _SHAKES_AT_ONCE:
            pasts.append((starts[None, begun % len(starts)],))
            begun += 1
        poses = np.empty((_SHAKES_AT_ONCE, _STEPS, 3, 4))
        poses[:, 0] = [past[-1][-1] for past in pasts]
        _shake_on_every_core(pair, _pushes(rng), poses)
        tracks = np.einsum("nsij,kj->nski", poses[..., :3], points) + poses[:, :, None, :, 3]
        cheated, finished = judge(tracks)

        checking = pair._replace(fixed_probes=all_fixed_probes)
        deepest = [_deepest_probes(checking, poses[:, -1])]
        for shake in np.flatnonzero(cheated < finished):
            runs = (*pasts[shake], poses[shake, : cheated[shake] + 1])
            for run in runs:
                deepest.append(_deepest_probes(checking, run))
                if len(deepest[-1]):
                    attitudes.forget(run)
                    break
            else:
                return Shaken((done + _SHAKES_AT_ONCE) * _STEPS, np.concatenate(runs))
        missed = all_fixed_probes[np.unique(np.concatenate(deepest))]
        pair = pair._replace(fixed_probes=np.vstack((pair.fixed_probes, missed)))
        attitudes.add(pasts, poses, np.where(cheated < finished, 0, finished))
    return Shaken((done + _SHAKES_AT_ONCE) * _STEPS, None)


def shaken_off(fixed: Body, moving: Body) -> Shaken:
    """Try to shake off a part that is held on by catches, as it is given."""
    low, high = moving.mesh.vertices.min(axis=0), moving.mesh.vertices.max(axis=0)
    corners = np.array(
        [(x, y, low[2]) for x in (low[0], high[0]) for y in (low[1], high[1])], float
    )

    def judge(tracks: Floats) -> Verdicts:
        # It may rock on two catches, but then its middle stays down.
        is_off = tracks[..., 2].mean(axis=2) > low[2] + _LIFTED_OFF
        cheated = np.where(is_off.any(axis=1), is_off.argmax(axis=1), NEVER)
        return Verdicts(cheated, np.full(len(tracks), NEVER))

    return shaken(fixed, moving, np.eye(4)[None, :3], corners, judge, _SHAKES_OF_A_CATCH)


class _Attitudes:
    """How the moving part has been shifted off the z axis and tilted, and how often.

    Turning about that axis and sliding along it change no attitude.
    """

    def __init__(self, pivot: Floats, lever: float) -> None:
        self.pivot, self.lever = np.append(pivot, 1), lever
        self.counts: Counter[tuple[int, ...]] = Counter()
        self.examples: dict[tuple[int, ...], _Past] = {}

    def add(self, pasts: list[_Past], shakes: Floats, ends: Ints) -> None:
        """Note the attitudes of some shakes, each up to its end."""
        steps = np.arange(0, _STEPS, _STEPS_OF_A_PUSH // 2)[1:]
        poses = shakes[:, steps]
        off_the_axis = np.einsum("nsi,nsij->nsj", (poses @ self.pivot)[..., :2], poses[..., :2, :2])
        tilts = self.lever * poses[..., 2, :2]
        keys = np.rint(np.dstack((off_the_axis / _SHIFTS_APART, tilts / _TILTS_APART))).astype(int)
        for past, shake, own_keys, end in zip(pasts, shakes, keys.tolist(), ends, strict=True):
            for step, key in zip(steps[steps < end], map(tuple, own_keys), strict=False):
                self.counts[key] += 1
                self.examples[key] = (*past, shake[: step + 1])

    def forget(self, run: Floats) -> None:
        """Drop all that followed from a run of poses, which has turned out to be impossible."""
        self.examples = {
            key: past for key, past in self.examples.items() if not any(own is run for own in past)
        }

    def rarest(self, count: int, rng: np.random.Generator) -> list[_Past]:
        """Draw ways to attitudes, the likelier the rarer those are. Each counts as a visit."""
        keys = list(self.examples)
        if not keys:
            return []
        weights = np.array([self.counts[key] for key in keys], np.float64) ** -2
        chosen = [keys[index] for index in rng.choice(len(keys), count, p=weights / weights.sum())]
        self.counts.update(chosen)
        return [self.examples[key] for key in chosen]


def _pushes(rng: np.random.Generator) -> Floats:
    """Draw the pushes of some shakes. Each keeps half of the last, so that it works a cheat on."""
    pushes = rng.normal(size=(_SHAKES_AT_ONCE, _STEPS // _STEPS_OF_A_PUSH, 6))
    pushes += rng.normal(size=(_SHAKES_AT_ONCE, 1, 6))
    each_step = pushes.repeat(_STEPS_OF_A_PUSH, axis=1)
    each_step += 0.4 * rng.normal(size=each_step.shape)  # a tremble, which frees it from a snag
    return np.asarray(each_step / np.linalg.norm(each_step, axis=2, keepdims=True))


def _shake_on_every_core(pair: _Pair, pushes: Floats, poses: Floats) -> None:
    """Share the shakes among threads. None depends on another, so the result is the same."""
    _shake(pair, pushes[:0], poses[:0])  # so that only one thread loads the compiled code
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        shares = np.split(pushes, _SHARES), np.split(poses, _SHARES)
        list(threads.map(partial(_shake, pair), *shares))


def _deepest_probes(pair: _Pair, poses: Floats) -> Ints:
    """Return the fixed part's deepest probe at each of the first poses where one is too deep."""
    deepest = np.full(len(poses), -1)
    _find_deepest(pair, np.ascontiguousarray(poses), deepest)
    return np.asarray(deepest[deepest >= 0][:_LEARNT_AT_ONCE])


@kernel
def _find_deepest(pair: _Pair, path: Floats, deepest: Ints) -> None:
    for step in range(len(path)):
        most = _PASSED_THROUGH
        for probe in range(len(pair.fixed_probes)):
            x, y, z = _unmoved(path[step], pair.fixed_probes[probe])
            depth, _ = depth_at(pair.moving, x, y, z)
            if depth > most:
                most = depth
                deepest[step] = probe


@kernel
def _shake(pair: _Pair, pushes: Floats, poses: Floats) -> None:
    """Fill in the poses of each shake, from its first."""
    contacts = np.empty((_MOST_CONTACTS, 7))
    twist = np.empty(6)
    for shake in range(len(poses)):
        stride = STEP
        for step in range(_STEPS):
            pose = poses[shake, step]
            count, deepest = _find_contacts(pair, pose, contacts)
            if deepest > _TOO_DEEP and step > 0:
                pose[:] = poses[shake, step - 1]
                count, deepest = _find_contacts(pair, pose, contacts)
                stride = max(stride / 2, STEP / 4)
            else:
                stride = min(1.5 * stride, STEP)
            if step + 1 < _STEPS:
                for axis in range(6):
                    twist[axis] = stride * pushes[shake, step, axis]
                _slide(twist, contacts, count, stride)
                _move(pair, pose, twist, poses[shake, step + 1])


@helper
def _find_contacts(pair: _Pair, pose: Floats, contacts: Floats) -> tuple[int, float]:
    """List the probes that are near a surface. Return their count, and the greatest depth.

    A contact is how fast each of the six motions frees it, and then its depth.
    """
    count, deepest = 0, 0.0
    pivot = _moved(pose, pair.pivot)
    for probe in range(len(pair.moving_probes)):
        x, y, z = _moved(pose, pair.moving_probes[probe])
        depth, face = depth_at(pair.fixed, x, y, z)
        if depth > GIVE - STEP and count < _MOST_CONTACTS:
            plane = pair.fixed.planes[face]
            way_out = (plane[0], plane[1], plane[2])
            _note(contacts[count], (x, y, z), way_out, pivot, pair.lever, depth)
            count, deepest = count + 1, max(deepest, depth)
    for probe in range(len(pair.fixed_probes)):
        at = pair.fixed_probes[probe]
        x, y, z = _unmoved(pose, at)
        depth, face = depth_at(pair.moving, x, y, z)
        if depth > GIVE - STEP and count < _MOST_CONTACTS:
            x, y, z = _turned(pose, pair.moving.planes[face])
            _note(contacts[count], (at[0], at[1], at[2]), (-x, -y, -z), pivot, pair.lever, depth)
            count, deepest = count + 1, max(deepest, depth)
    return count, deepest


_Vector = tuple[float, float, float]


@helper
def _note(
    contact: Floats, at: _Vector, way_out: _Vector, pivot: _Vector, lever: float, depth: float
) -> None:
    arm = (at[0] - pivot[0], at[1] - pivot[1], at[2] - pivot[2])
    for axis in range(3):
        one, other = (axis + 1) % 3, (axis + 2) % 3
        contact[axis] = way_out[axis]
        contact[3 + axis] = (arm[one] * way_out[other] - arm[other] * way_out[one]) / lever
    contact[6] = depth


@helper
def _slide(twist: Floats, contacts: Floats, count: int, stride: float) -> None:
    """Take from a step whatever a contact resists, by Kaczmarz's method of projections."""
    for _ in range(_SWEEPS):
        is_settled = True
        for index in range(count):
            contact = contacts[index]
            excess = contact[6] - GIVE
            for axis in range(6):
                excess -= contact[axis] * twist[axis]
            if excess > GIVE / 10:
                is_settled = False
                share = excess / _squared_length(contact)
                for axis in range(6):
                    twist[axis] += share * contact[axis]
        if is_settled:
            break
    shortening = min(1.0, stride / (math.sqrt(_squared_length(twist)) + 1e-9))
    for axis in range(6):
        twist[axis] *= shortening


@helper
def _squared_length(twist: Floats) -> float:
    total = 0.0
    for axis in range(6):
        total += twist[axis] ** 2
    return total


@helper
def _move(pair: _Pair, pose: Floats, twist: Floats, result: Floats) -> None:
    """Shift a pose and turn it about its pivot, by Cayley's formula, which keeps it rigid."""
    half = (twist[3] / 2 / pair.lever, twist[4] / 2 / pair.lever, twist[5] / 2 / pair.lever)
    factor = 2 / (1 + half[0] ** 2 + half[1] ** 2 + half[2] ** 2)
    for column in range(3):
        once = _cross(half, (pose[0, column], pose[1, column], pose[2, column]))
        twice = _cross(half, once)
        for axis in range(3):
            result[axis, column] = pose[axis, column] + factor * (once[axis] + twice[axis])
    before, turned = _moved(pose, pair.pivot), _turned(result, pair.pivot)
    for axis in range(3):
        result[axis, 3] = before[axis] + twist[axis] - turned[axis]


@helper
def _cross(a: _Vector, b: _Vector) -> _Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@helper
def _turned(pose: Floats, v: Floats) -> _Vector:
    return (
        pose[0, 0] * v[0] + pose[0, 1] * v[1] + pose[0, 2] * v[2],
        pose[1, 0] * v[0] + pose[1, 1] * v[1] + pose[1, 2] * v[2],
        pose[2, 0] * v[0] + pose[2, 1] * v[1] + pose[2, 2] * v[2],
    )


@helper
def _moved(pose: Floats, point: Floats) -> _Vector:
    x, y, z = _turned(pose, point)
    return x + pose[0, 3], y + pose[1, 3], z + pose[2, 3]


@helper
def _unmoved(pose: Floats, point: Floats) -> _Vector:
    x, y, z = point[0] - pose[0, 3], point[1] - pose[1, 3], point[2] - pose[2, 3]
    return (
        pose[0, 0] * x + pose[1, 0] * y + pose[2, 0] * z,
        pose[0, 1] * x + pose[1, 1] * y + pose[2, 1] * z,
        pose[0, 2] * x + pose[1, 2] * y + pose[2, 2] * z,
    )
