# For tests and trying things out. It learns nothing useful.
base: small
held_out: 20
max_length: 48
morphemes: false
korean_pieces: 600
other_pieces: 700
width: 32
feed_forward: 64
heads: 2
encoder_layers: 1
decoder_layers: 1
init_std: 0.1
filters: [4, 4, 4]
lstm_size: 8
syllable_dim: 8
jamo_dim: 8
steps: 40
batch_pieces: 600
learning_rate: 0.02
warmup_steps: 5
evaluate_every: 20
half_precision_weights: false
