"""A small actor-critic network and its gradient, in vector code. It knows nothing of games."""
