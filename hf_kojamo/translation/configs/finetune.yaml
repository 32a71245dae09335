# For --init-from: the model's size and vocabulary are the pretrained ones.
held_out: 500
typo_rate: 0.05
steps: 2000
batch_pieces: 2048
learning_rate: 0.0001
betas: [0.9, 0.98]
schedule: linear
warmup_steps: 100
evaluate_every: 200
