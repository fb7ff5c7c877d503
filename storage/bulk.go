package storage

import (
	"slices"
	"strconv"
	"strings"
)

// bulkRows is the most rows in one statement. The SQLite driver binds n arguments in n² steps.
const bulkRows = 16

// bulk is a statement over any number of one league's rows. The league's ID is $1.
type bulk struct {
	width   int                  // arguments for each row
	queries [bulkRows + 1]string // by the number of rows
}

// newBulk repeats row between before and after. Each ? in row is one of its arguments.
func newBulk(before, row, after string) *bulk {
	b := &bulk{width: strings.Count(row, "?")}
	var rows []string
	for n := range bulkRows {
		numbered := row
		for i := range b.width {
			numbered = strings.Replace(numbered, "?", "$"+strconv.Itoa(2+n*b.width+i), 1)
		}
		rows = append(rows, numbered)
		b.queries[n+1] = before + strings.Join(rows, ", ") + after
	}
	return b
}

func insertInto(table string, columns ...string) *bulk { return insertOr("", table, columns) }

func insertOr(onConflict, table string, columns []string) *bulk {
	return newBulk("INSERT INTO "+table+" (league_id, "+strings.Join(columns, ", ")+") VALUES ", "($1"+strings.Repeat(", ?", len(columns))+")", onConflict)
}

func upsertInto(table string, key []string, columns ...string) *bulk {
	var updates []string
	for _, column := range columns {
		updates = append(updates, column+" = excluded."+column)
	}
	return insertOr(" ON CONFLICT (league_id, "+strings.Join(key, ", ")+") DO UPDATE SET "+strings.Join(updates, ", "), table, slices.Concat(key, columns))
}

func deleteFrom(table, column string) *bulk {
	return newBulk("DELETE FROM "+table+" WHERE league_id = $1 AND "+column+" IN (", "?", ")")
}

// step is a bulk statement with its rows' arguments, end to end.
type step struct {
	*bulk
	args []any
}

func (tx *transaction) run(league int64, steps ...step) error {
	for _, s := range steps {
		for args := range slices.Chunk(s.args, s.width*bulkRows) {
			if err := tx.exec(s.queries[len(args)/s.width], append([]any{league}, args...)...); err != nil {
				return err
			}
		}
	}
	return nil
}

func arguments[ID int | int64](ids []ID) []any {
	args := make([]any, len(ids))
	for i, id := range ids {
		args[i] = int64(id)
	}
	return args
}
