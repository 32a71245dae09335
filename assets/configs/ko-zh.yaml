# The Korean-to-Chinese comparisons: a narrower model than `small`, for about 5 minutes a run.
base: small
target_language: zh
train: "{data}/parallel/train/*.ko-zh.tsv.xz"
exclude: "{data}/parallel/dev/*.ko-zh.tsv"
held_out: 1000
max_length: 48
korean_pieces: 5000
other_pieces: 4500
width: 128
feed_forward: 320
init_std: 0.055
steps: 700
batch_pieces: 1300
learning_rate: 0.005
evaluate_every: 700
