"""The version of mazesmith."""

VERSION = "0.1.0"
