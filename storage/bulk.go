package storage

import (
	"slices"
	"strconv"
	"strings"
)

// bulkRows is the most rows in one statement. The SQLite driver binds n arguments in n² steps.
const bulkRows = 32

// bulk is a statement over any number of rows, with a ? for each argument. Parsing a statement
// costs more than writing a row, so rows share statements as writes share commits.
type bulk struct{ before, row, after string }

func insertInto(table string, columns ...string) bulk {
	return bulk{before: "INSERT INTO " + table + " (" + strings.Join(columns, ", ") + ") VALUES ", row: "(?" + strings.Repeat(", ?", len(columns)-1) + ")"}
}

func upsertInto(table string, key []string, columns ...string) bulk {
	var updates []string
	for _, column := range columns {
		updates = append(updates, column+" = excluded."+column)
	}
	return insertInto(table, slices.Concat(key, columns)...).
		then("ON CONFLICT (" + strings.Join(key, ", ") + ") DO UPDATE SET " + strings.Join(updates, ", "))
}

func (b bulk) then(clause string) bulk {
	b.after += " " + clause
	return b
}

// row is the arguments for one row of a bulk statement.
type row []any

// run counts the rows that a statement changed.
func (tx *transaction) run(b bulk, rows []row) (changed int, err error) {
	for some := range slices.Chunk(rows, bulkRows) {
		query := b.before + b.row + strings.Repeat(", "+b.row, len(some)-1) + b.after
		if tx.numbered {
			query = numberArguments(query)
		}
		n, err := tx.change(query, slices.Concat(some...)...)
		if err != nil {
			return 0, err
		}
		changed += int(n)
	}
	return changed, nil
}

func numberArguments(query string) string {
	pieces := strings.Split(query, "?")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = "$" + strconv.Itoa(i) + pieces[i]
	}
	return strings.Join(pieces, "")
}

// remove deletes those of a league's rows that have one of some IDs in a column. The IDs are
// written into one statement, as each may have to search all of the league's rows.
func remove[ID int | int64](tx *transaction, league int64, table, column string, ids []ID) error {
	if len(ids) == 0 {
		return nil
	}
	numbers := make([]string, len(ids))
	for i, id := range ids {
		numbers[i] = strconv.FormatInt(int64(id), 10)
	}
	return tx.exec("DELETE FROM "+table+" WHERE league_id = $1 AND "+column+" IN ("+strings.Join(numbers, ",")+")", league)
}
