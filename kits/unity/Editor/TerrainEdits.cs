using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Sward
{
    /// <summary>What was sculpted and painted on a terrain since it was built, to apply again after the next build.</summary>
    sealed class TerrainEdits
    {
        sealed class Detail
        {
            public DetailPrototype prototype;
            public bool isFromKit;
            // Instances in each cell, or -1 where nothing was painted.
            public int[,] counts;
        }

        // In metres.
        readonly float[,] sculpted;
        readonly List<Detail> painted = new List<Detail>();

        /// <summary>`built` is a copy of the terrain as the last build made it.</summary>
        public TerrainEdits(TerrainData edited, TerrainData built)
        {
            float[,] heights = HeightsOf(edited), builtHeights = HeightsOf(built);
            int side = heights.GetLength(0);
            sculpted = Map(side, (row, column) => heights[row, column] * edited.size.y - Sample(builtHeights, side, row, column) * built.size.y);

            DetailPrototype[] prototypes = edited.detailPrototypes, builtPrototypes = built.detailPrototypes;
            for (int layer = 0; layer < prototypes.Length; layer++)
            {
                int builtLayer = Match(prototypes, layer, builtPrototypes);
                int[,] counts = CountsOf(edited, layer), builtCounts = builtLayer < 0 ? null : CountsOf(built, builtLayer);
                int cells = edited.detailResolution;
                painted.Add(new Detail
                {
                    prototype = prototypes[layer],
                    isFromKit = builtLayer >= 0,
                    counts = Map(cells, (row, column) =>
                        counts[row, column] == (builtCounts == null ? 0 : Sample(builtCounts, cells, row, column)) ? -1 : counts[row, column]),
                });
            }
        }

        public void ApplyTo(TerrainData data)
        {
            ApplySculpting(data);
            ApplyDetails(data);
        }

        // As an offset, so that it follows the kit's new heights.
        void ApplySculpting(TerrainData data)
        {
            float[,] heights = HeightsOf(data);
            int side = heights.GetLength(0);
            Vector3 size = data.size;
            float[,] metres = Map(side, (row, column) => heights[row, column] * size.y + Sample(sculpted, side, row, column));
            size.y = Mathf.Max(size.y, metres.Cast<float>().Max());
            data.size = size;
            data.SetHeights(0, 0, Map(side, (row, column) => Mathf.Clamp01(metres[row, column] / size.y)));
        }

        // A painted cell replaces the kit's. A prototype that the kit no longer has stays only where it was painted.
        void ApplyDetails(TerrainData data)
        {
            DetailPrototype[] earlier = painted.Select(detail => detail.prototype).ToArray(), built = data.detailPrototypes;
            List<DetailPrototype> prototypes = built.ToList();
            int cells = data.detailResolution;
            System.Random random = new System.Random(1);
            for (int index = 0; index < earlier.Length; index++)
            {
                Detail detail = painted[index];
                int layer = Match(earlier, index, built);
                int[,] counts = layer < 0 ? new int[cells, cells] : CountsOf(data, layer);
                if (layer >= 0)
                    prototypes[layer] = detail.prototype;
                else if (detail.isFromKit && detail.counts.Cast<int>().All(count => count <= 0))
                    continue;
                else
                    prototypes.Add(detail.prototype);
                data.detailPrototypes = prototypes.ToArray();
                double cellRatio = Math.Pow((double)detail.counts.GetLength(0) / cells, 2);
                data.SetDetailLayer(0, 0, layer < 0 ? prototypes.Count - 1 : layer, Map(cells, (row, column) =>
                {
                    int own = Sample(detail.counts, cells, row, column);
                    return own < 0 ? counts[row, column] : Math.Min((int)(own * cellRatio + random.NextDouble()), DetailPlan.MaxPerCell);
                }));
            }
        }

        static float[,] HeightsOf(TerrainData data) => data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution);
        static int[,] CountsOf(TerrainData data, int layer) => data.GetDetailLayer(0, 0, data.detailResolution, data.detailResolution, layer);

        // A dense layer has several copies of its mesh, so the nth matches the nth. Returns -1 if there is none.
        static int Match(DetailPrototype[] own, int index, DetailPrototype[] others)
        {
            GameObject mesh = own[index].prototype;
            int copy = own.Take(index).Count(each => each.prototype == mesh);
            return Enumerable.Range(0, others.Length).Where(other => others[other].prototype == mesh).Skip(copy).DefaultIfEmpty(-1).First();
        }

        // The nearest value to a cell of a grid with another `side`.
        static T Sample<T>(T[,] map, int side, int row, int column)
        {
            double scale = (double)map.GetLength(0) / side;
            return map[(int)((row + 0.5) * scale), (int)((column + 0.5) * scale)];
        }

        static T[,] Map<T>(int side, Func<int, int, T> valueAt)
        {
            T[,] map = new T[side, side];
            for (int row = 0; row < side; row++)
                for (int column = 0; column < side; column++)
                    map[row, column] = valueAt(row, column);
            return map;
        }
    }
}
