package league_test

const mostNames = 13
