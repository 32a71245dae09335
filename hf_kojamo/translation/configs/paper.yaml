# Park and Zhao's 6-layer base Transformer, for a GPU. Every setting not here is also theirs.
width: 512
feed_forward: 2048
heads: 8
encoder_layers: 6
decoder_layers: 6
korean_pieces: 32000
other_pieces: 32000
optimizer: adam
betas: [0.9, 0.998]
schedule: noam
warmup_steps: 8000
learning_rate: 0.001  # at its peak
