"""Trains a large network on a GPU, and the engine's weights from that."""
