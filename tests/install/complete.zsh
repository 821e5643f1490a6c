# Usage: zsh -f complete.zsh FUNCTIONS LINE. Prints what Tab offers after LINE, with the completions in FUNCTIONS.
# Completion works only in a line editor, so this types into a second zsh, whose compadd prints the matches.
zmodload zsh/zpty
export FUNCTIONS=$1 TERM=dumb
export SETUP='
    fpath=($FUNCTIONS $fpath)
    autoload compinit && compinit -u -D
    compadd() {
        local -a matches
        (( ${@[(I)-[ADO]]} )) || builtin compadd -O matches "$@"
        (( $#matches )) && print -rl -- "" "offered:"$^matches
        builtin compadd "$@"
    }
    comppostfuncs=(exit)'
zpty shell zsh -f -i
zpty -w shell 'eval $SETUP; PS1=rea"dy"'
zpty -r shell line '*ready*'
zpty -w -n shell "$2"$'\t'
while zpty -r shell line; do
    [[ $line != offered:* ]] || print -r -- ${${line#offered:}%%[[:space:]]*}
done
true
