# For a CPU: 5M parameters. A run this short sees a pair too seldom to need dropout.
held_out: 500
max_length: 80
typo_rate: 0.02
korean_pieces: 8000
other_pieces: 5000
width: 192
feed_forward: 512
heads: 4
encoder_layers: 3
decoder_layers: 2
dropout: 0.0
init_std: 0.045
head_start: true
filters: [8, 16, 24, 16, 16, 16]
lstm_size: 48
syllable_dim: 48
jamo_dim: 32
steps: 2200
batch_pieces: 2600
optimizer: muon
learning_rate: 0.004
betas: [0.9, 0.98]
schedule: linear
warmup_steps: 60
evaluate_every: 440
half_precision_weights: true
