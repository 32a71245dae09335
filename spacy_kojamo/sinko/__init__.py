"""Find Sino-Korean words, choose their Hanja and grade them."""
