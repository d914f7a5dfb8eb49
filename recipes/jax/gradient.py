"""Compiles the derivative of a cube, and says on what kind of device it ran."""

import jax


def sum_of_cubes(x: jax.Array) -> jax.Array:
    return (x**3).sum()


slopes = jax.jit(jax.grad(sum_of_cubes))(jax.numpy.array([1.0, 2.0, 3.0]))
print(slopes.device.platform, slopes.tolist())
