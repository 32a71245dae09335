# The demo's translator: under a minute on two cores.
base: tiny
train: assets/parallel/*.ko-en.tsv
held_out: 100
korean_pieces: 2500
other_pieces: 1500
width: 64
feed_forward: 128
init_std: 0.08
learning_rate: 0.008
steps: 400
evaluate_every: 200
