"""Train and evaluate the Sino-Korean model. Nothing at run time imports this."""
